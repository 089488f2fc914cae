// The rules of card play after the first trick once more, on one array of integers, for playouts.
// A card is `16 * suit + rank`, and a suit of cards is a mask of ranks. Tests hold this to the engine.

import { RANKS, SUITS } from "../../engine/cards.js";
import { MAX_DRAWS, STALEMATE_PICKUPS } from "../../engine/rules.js";

// At `4 * seat + suit`: its cards, and those of them that all saw it pick up.
export const HAND = 0;
export const KNOWN = 32;
// For each seat: how many cards it has, how many of them nobody else has seen, its draws, and a mask of
// the suits in which it has shown that it has no such cards.
export const SIZE = 64;
export const SECRETS = 72;
export const DRAWS = 80;
export const VOIDS = 88;
// For each suit. Unseen cards have never been face up.
export const TRICK = 96;
export const DISCARDS = 100;
export const UNSEEN = 104;
// Masks of seats.
export const STILL_IN = 108;
export const PLAYED = 109;
export const TURN = 110;
export const TOP_CARD = 111;
export const TOP_SEAT = 112;
export const DRAWN_LEAD = 113;
export const PICKUPS = 114;
export const LOSER = 115;
export const CHANCE = 116;
// How many may be in for the power to be drawn with, and whether a shoot-out is played.
export const POWER_UP_TO = 117;
export const SHOOT_OUT = 118;
export const SLOTS = 119;

export const NOBODY = -1;
export const WHOLE_SUIT = 8191;
export const COUNT = new Uint8Array(WHOLE_SUIT + 1);
for (let mask = 1; mask <= WHOLE_SUIT; mask++) COUNT[mask] = COUNT[mask >> 1] + (mask & 1);

export const highest = (mask) => 31 - Math.clz32(mask);
export const lowest = (mask) => highest(mask & -mask);
export const numberOf = (card) => 16 * SUITS.indexOf(card[1]) + RANKS.indexOf(card[0]);

/** Puts a card into the four suits that begin at `slot`, or takes it out. */
export function flip(board, slot, card) {
  board[slot + (card >> 4)] ^= 1 << (card & 15);
}

/** The first of a mask of seats, going clockwise from the left of `after`. */
export const nextAmong = (seats, after) => lowest(seats & (-1 << (after + 1)) || seats);

export function roll(board, limit) {
  board[CHANCE] = Math.imul(board[CHANCE], 1664525) + 1013904223;
  return ((board[CHANCE] >>> 12) * limit) >> 20;
}

/** Any of the `size` cards in the suits that begin at `slot`. */
export function anyCardAt(board, slot, size) {
  let place = roll(board, size);
  let suit = 0;
  while (place >= COUNT[board[slot + suit]]) place -= COUNT[board[slot + suit++]];
  let cards = board[slot + suit];
  while (place--) cards &= cards - 1;
  return 16 * suit + lowest(cards);
}

function give(board, seat, suit, cards) {
  board[HAND + 4 * seat + suit] |= cards;
  board[KNOWN + 4 * seat + suit] |= cards;
  board[SIZE + seat] += COUNT[cards];
}

function draw(board, seat) {
  let size = 0;
  for (let suit = 0; suit < 4; suit++) size += COUNT[board[DISCARDS + suit]];
  const card = anyCardAt(board, DISCARDS, size);
  flip(board, DISCARDS, card);
  give(board, seat, card >> 4, 1 << (card & 15));
  board[DRAWN_LEAD] = 1;
}

function endTrick(board, tochoo) {
  const winner = board[TOP_SEAT];
  const players = COUNT[board[STILL_IN]];
  const isShotOut = tochoo && players === 2 && board[DRAWN_LEAD] && board[SHOOT_OUT];
  const pickedUp = tochoo && board[PICKUPS] < STALEMATE_PICKUPS;
  if (pickedUp) for (let suit = 0; suit < 4; suit++) give(board, winner, suit, board[TRICK + suit]);
  board[PICKUPS] = tochoo ? board[PICKUPS] + (pickedUp ? 1 : 0) : 0;
  let runOut = 0;
  let drawnOut = 0;
  for (let seats = board[STILL_IN]; seats; seats &= seats - 1) {
    const seat = lowest(seats);
    if (!board[SIZE + seat]) runOut |= 1 << seat;
    if (board[DRAWS + seat] >= MAX_DRAWS && board[POWER_UP_TO] === 2) drawnOut |= 1 << seat;
  }
  const hasPower = (runOut >> winner) & 1 && (players <= board[POWER_UP_TO] || runOut === board[STILL_IN]);
  if (hasPower) runOut ^= 1 << winner;
  if (runOut) board[PICKUPS] = 0;
  const left = (board[STILL_IN] &= ~runOut);
  board[PLAYED] = board[DRAWN_LEAD] = 0;
  board[TURN] = nextAmong(left, winner - 1);
  if (isShotOut) board[LOSER] = winner;
  else if (COUNT[left] === 1) board[LOSER] = lowest(left);
  else if (drawnOut & left) board[LOSER] = lowest(drawnOut & left);
  else if (hasPower) {
    draw(board, winner);
    board[DRAWS + winner]++;
  }
  for (let suit = 0; suit < 4; suit++) {
    if (!pickedUp) board[DISCARDS + suit] |= board[TRICK + suit];
    board[TRICK + suit] = 0;
  }
}

/** Plays a card for the seat to move, and makes any draw that follows. */
export function play(board, card) {
  const seat = board[TURN];
  const suit = card >> 4;
  const bit = 1 << (card & 15);
  if (!(board[KNOWN + 4 * seat + suit] & bit)) board[SECRETS + seat]--;
  board[HAND + 4 * seat + suit] &= ~bit;
  board[KNOWN + 4 * seat + suit] &= ~bit;
  board[UNSEEN + suit] &= ~bit;
  board[SIZE + seat]--;
  board[TRICK + suit] |= bit;
  const led = board[TOP_CARD] >> 4;
  const tochoo = board[PLAYED] !== 0 && suit !== led;
  if (tochoo) board[VOIDS + seat] |= 1 << led;
  else if (!board[PLAYED] || card > board[TOP_CARD]) {
    board[TOP_CARD] = card;
    board[TOP_SEAT] = seat;
  }
  board[PLAYED] |= 1 << seat;
  const waiting = board[STILL_IN] & ~board[PLAYED];
  if (waiting && !tochoo) board[TURN] = nextAmong(waiting, seat);
  else endTrick(board, tochoo);
}

/** The leader takes the next player's hand. */
export function take(board) {
  const taker = board[TURN];
  const giver = nextAmong(board[STILL_IN], taker);
  for (let suit = 0; suit < 4; suit++) {
    board[HAND + 4 * taker + suit] |= board[HAND + 4 * giver + suit];
    board[KNOWN + 4 * taker + suit] |= board[KNOWN + 4 * giver + suit];
  }
  board[SIZE + taker] += board[SIZE + giver];
  board[SECRETS + taker] += board[SECRETS + giver];
  board[VOIDS + taker] &= board[VOIDS + giver];
  board[STILL_IN] ^= 1 << giver;
  board[PICKUPS] = 0;
}
