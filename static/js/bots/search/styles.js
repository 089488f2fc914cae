// How the seats play in a playout. None of them reads more of another hand than the table has seen.

import {
  COUNT, DISCARDS, HAND, KNOWN, PLAYED, SECRETS, SIZE, STILL_IN, TOP_CARD, TRICK, TURN, UNSEEN, VOIDS, WHOLE_SUIT,
  anyCardAt, highest, lowest, nextAmong,
} from "./board.js";

// The chance that none of so many cards, dealt into so many places, lands in one seat's share.
const MISSES = new Float32Array(53 << 10);
const missesAt = (places, share, cards) => (places << 10) | (share << 4) | cards;
for (let places = 0; places <= 52; places++) {
  for (let share = 0; share <= places; share++) {
    for (let cards = 0, chance = 1; cards <= 13; cards++) {
      MISSES[missesAt(places, share, cards)] = chance;
      if (cards < places) chance *= Math.max(0, places - share - cards) / (places - cards);
    }
  }
}

/** The suit that the seat to move must follow, or -1. */
function suitToFollow(board) {
  const led = board[TOP_CARD] >> 4;
  return board[PLAYED] && board[HAND + 4 * board[TURN] + led] ? led : -1;
}

export function randomCard(board) {
  const hand = HAND + 4 * board[TURN];
  const suit = suitToFollow(board);
  if (suit < 0) return anyCardAt(board, hand, board[SIZE + board[TURN]]);
  return 16 * suit + anyCardAt(board, hand + suit, COUNT[board[hand + suit]]);
}

/** Leads low, ducks when it can, and throws its highest card. */
export function plainCard(board) {
  const hand = HAND + 4 * board[TURN];
  let suit = suitToFollow(board);
  if (suit >= 0) {
    const mine = board[hand + suit];
    const below = mine & ((1 << (board[TOP_CARD] & 15)) - 1);
    const isLast = COUNT[board[STILL_IN] & ~board[PLAYED]] === 1;
    return 16 * suit + (below || isLast ? highest(below || mine) : lowest(mine));
  }
  const ranks = board[hand] | board[hand + 1] | board[hand + 2] | board[hand + 3];
  const rank = board[PLAYED] ? highest(ranks) : lowest(ranks);
  for (suit = 0; !((board[hand + suit] >> rank) & 1); ) suit++;
  return 16 * suit + rank;
}

/** The cost of going on top with a card that beats the ranks `below`, if those who wait duck when they can. */
function riskOnTop(board, suit, below, places) {
  let seat = board[TURN];
  const unseen = board[UNSEEN + suit] & ~board[HAND + 4 * seat + suit];
  let picksUp = 0;
  let stays = 1;
  for (let waiting = board[STILL_IN] & ~board[PLAYED] & ~(1 << seat); waiting && stays; waiting ^= 1 << seat) {
    seat = nextAmong(waiting, seat);
    const known = board[KNOWN + 4 * seat + suit];
    const share = (board[VOIDS + seat] >> suit) & 1 ? 0 : board[SECRETS + seat];
    if (!known) picksUp += stays * MISSES[missesAt(places, share, COUNT[unseen])];
    if (!(known & below)) stays *= 1 - MISSES[missesAt(places, share, COUNT[unseen & below])];
  }
  return 5.5 * picksUp + 0.5 * stays;
}

/** Counts the cards, minds the known voids, and sheds what is high. */
export function countedCard(board) {
  const seat = board[TURN];
  const forced = suitToFollow(board);
  let best = 0;
  let bestWorth = -Infinity;
  for (let suit = Math.max(forced, 0); suit <= (forced & 3); suit++) {
    const mine = board[HAND + 4 * seat + suit];
    if (!mine) continue;
    if (forced >= 0 && COUNT[mine] === 1) return 16 * suit + lowest(mine);
    const theirs = WHOLE_SUIT & ~(mine | board[DISCARDS + suit] | board[TRICK + suit]);
    const canTop = forced >= 0 || !board[PLAYED];
    let places = 0;
    for (let others = canTop ? board[STILL_IN] ^ (1 << seat) : 0; others; others &= others - 1) {
      if (!((board[VOIDS + lowest(others)] >> suit) & 1)) places += board[SECRETS + lowest(others)];
    }
    for (let cards = mine; cards; cards &= cards - 1) {
      const rank = lowest(cards);
      const below = (1 << rank) - 1;
      // A card is as good as the next of the hand if no live card is between them.
      const higher = (mine | theirs | board[TRICK + suit]) & (-2 << rank);
      if (higher & -higher & mine) continue;
      let worth = (theirs ? COUNT[theirs & below] / COUNT[theirs] : 1) + 0.015 * rank + 0.6 / COUNT[mine];
      if (COUNT[mine] > 1 && cards === mine) worth -= 0.5;
      if (worth <= bestWorth) continue;
      if (canTop && (forced < 0 || 16 * suit + rank > board[TOP_CARD])) worth -= riskOnTop(board, suit, below, places);
      if (worth > bestWorth) {
        best = 16 * suit + rank;
        bestWorth = worth;
      }
    }
  }
  return best;
}
