// A card is two characters, its rank and then its suit: "QH", "TS".

export const RANKS = "23456789TJQKA";
export const SUITS = "SHDC";
export const SPADES = "S";
export const ACE_OF_SPADES = "AS";
export const PACK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

const POSITION = new Map(PACK.map((card, position) => [card, position]));

/** 2 for a Two, up to 14 for an Ace. */
export const rankOf = (card) => (POSITION.get(card) % 13) + 2;
export const suitOf = (card) => card[1];
export const ofSuit = (cards, suit) => cards.filter((card) => card[1] === suit);
export const isCard = (card) => POSITION.has(card);

/** Suits in the order S, H, D, C, each from low to high. */
export const inPackOrder = (cards) => [...cards].sort((one, other) => POSITION.get(one) - POSITION.get(other));
