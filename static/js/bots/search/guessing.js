// A seat's view and the public history as a board, with the hidden cards guessed.

import { PACK, SUITS, rankOf, suitOf } from "../../engine/cards.js";
import { MAX_PLAYERS } from "../../engine/rules.js";
import { bestOf } from "../baseline.js";
import { recall } from "../memory.js";
import {
  CHANCE, DISCARDS, DRAWN_LEAD, DRAWS, HAND, KNOWN, LOSER, NOBODY, PICKUPS, PLAYED, POWER_UP_TO, SECRETS, SHOOT_OUT, SIZE,
  SLOTS, STILL_IN, TOP_CARD, TOP_SEAT, TRICK, TURN, UNSEEN, VOIDS, flip, numberOf, roll,
} from "./board.js";

const FIRST_SWAPS = 3000;

/** The sizes of the other hands where counts are off. Only the deal and drops blur them. */
function likelyCounts({ view, history }, { known, unseen }) {
  const sizes = known.map(() => PACK.length / view.players);
  for (const { kind, seat, cards, other } of history) {
    if (kind === "led" || kind === "played" || kind === "tochoo") sizes[seat]--;
    if (kind === "picked_up" || kind === "drew") sizes[seat] += cards.length || 1;
    if (kind === "took_hand") sizes[seat] += sizes[other];
  }
  const counts = known.map((cards) => cards.length);
  const wouldBeEmpty = view.yet_to_play.filter((seat) => !counts[seat]);
  for (const seat of wouldBeEmpty) counts[seat]++;
  for (let dealt = wouldBeEmpty.length; dealt < unseen.length; dealt++) {
    counts[bestOf(view.others_in, (seat) => sizes[seat] - counts[seat])]++;
  }
  return counts;
}

function publicBoard({ view, history }, { known, voids }, counts) {
  const board = new Int32Array(SLOTS);
  for (const seat of [view.seat, ...view.others_in]) {
    board[STILL_IN] |= 1 << seat;
    board[SIZE + seat] = seat === view.seat ? view.hand.length : counts[seat];
    board[SECRETS + seat] = board[SIZE + seat] - known[seat].length;
    board[DRAWS + seat] = view.draws[seat];
    for (const suit of voids[seat]) board[VOIDS + seat] |= 1 << SUITS.indexOf(suit);
    for (const card of known[seat]) flip(board, KNOWN + 4 * seat, numberOf(card));
  }
  for (const { seat, card } of view.trick) {
    board[PLAYED] |= 1 << seat;
    flip(board, TRICK, numberOf(card));
  }
  if (view.winning) {
    board[TOP_CARD] = numberOf(view.winning.card);
    board[TOP_SEAT] = view.winning.seat;
  }
  for (const { kind } of history) {
    if (kind === "picked_up") board[PICKUPS]++;
    if (kind === "won_trick" || kind === "got_away" || kind === "dropped") board[PICKUPS] = 0;
  }
  board[TURN] = view.seat;
  board[LOSER] = NOBODY;
  board[DRAWN_LEAD] = view.lead_was_drawn || view.phase === "lead_drawn";
  board[POWER_UP_TO] = { never: 0, last_two: 2, always: MAX_PLAYERS }[view.rules.power];
  board[SHOOT_OUT] = view.rules.shoot_out;
  return board;
}

/** `board` holds one deal that fits what has been seen, and `guessAgain()` changes it to another. */
export function guessedBoard(knowledge, random) {
  const { view } = knowledge;
  const memory = recall(knowledge);
  const { known, voids, ceilings, unseen } = memory;
  const counts = view.counts ?? likelyCounts(knowledge, memory);
  const board = publicBoard(knowledge, memory, counts);
  board[CHANCE] = random() * 2 ** 32;

  const places = view.others_in.flatMap((seat) => Array(counts[seat] - known[seat].length).fill(seat));
  const placed = new Set(view.trick.map((play) => play.card));
  for (const seat of [view.seat, ...view.others_in]) {
    for (const card of seat === view.seat ? view.hand : known[seat]) {
      placed.add(card);
      flip(board, HAND + 4 * seat, numberOf(card));
      if (!known[seat].includes(card)) flip(board, UNSEEN, numberOf(card));
    }
  }
  // Whoever drops with a drawn card passes on one that was thought to be thrown away.
  const spare = PACK.filter((card) => !placed.has(card) && !unseen.includes(card));
  const hidden = [...unseen, ...spare.splice(0, places.length - unseen.length)];
  for (const card of spare) flip(board, DISCARDS, numberOf(card));

  // In a set position there are more hidden cards than places: the rest were thrown away before it.
  const slots = hidden.map((_, place) => (place < places.length ? HAND + 4 * places[place] : DISCARDS));
  const cards = hidden.map(numberOf);
  const misfits = new Uint8Array(SLOTS << 6);
  hidden.forEach((card, place) => {
    flip(board, slots[place], cards[place]);
    flip(board, UNSEEN, cards[place]);
    for (const seat of view.others_in) {
      misfits[((HAND + 4 * seat) << 6) | cards[place]] = voids[seat].includes(suitOf(card)) || rankOf(card) > ceilings[seat];
    }
  });
  const misfit = (place, from) => misfits[(slots[place] << 6) | cards[from]];

  /** A random walk by swaps that make the deal fit no worse, so that it also finds its way out of an impossible one. */
  function guessAgain(swaps = 3 * cards.length) {
    while (swaps-- && cards.length) {
      const one = roll(board, cards.length);
      const two = roll(board, cards.length);
      if (misfit(one, two) + misfit(two, one) > misfit(one, one) + misfit(two, two)) continue;
      const card = cards[one];
      flip(board, slots[one], card);
      flip(board, slots[two], card);
      flip(board, slots[one], cards[two]);
      flip(board, slots[two], cards[two]);
      cards[one] = cards[two];
      cards[two] = card;
    }
  }
  guessAgain(FIRST_SWAPS);
  return { board, guessAgain, unseen };
}
