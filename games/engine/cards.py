"""A card is two characters, its rank and then its suit: "QH", "TS"."""

from collections.abc import Iterable
from typing import NewType

Card = NewType("Card", str)
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SPADES = "S"
PACK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
ACE_OF_SPADES = Card("AS")

_PACK_POSITION = {card: position for position, card in enumerate(PACK)}
_RANK_VALUE = {card: RANKS.index(card[0]) + 2 for card in PACK}


def rank_of(card: Card) -> int:
    """2 for a Two, up to 14 for an Ace."""
    return _RANK_VALUE[card]


def suit_of(card: Card) -> str:
    return card[1]


def of_suit(cards: Iterable[Card], suit: str) -> Cards:
    return tuple(card for card in cards if card[1] == suit)


def in_pack_order(cards: Iterable[Card]) -> Cards:
    """Suits in the order S, H, D, C, each from low to high."""
    return tuple(sorted(cards, key=_PACK_POSITION.__getitem__))


def parse_card(text: object) -> Card:
    """Read a card as people write it: "QH", "qh", "10h"."""
    if isinstance(text, str):
        card = Card(text.strip().upper().replace("10", "T"))
        if card in _PACK_POSITION:
            return card
    raise ValueError(f"{text!r:.40} is not a card: write a rank of {RANKS} and a suit of {SUITS}")
