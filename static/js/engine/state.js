// Questions about a state, which has the fields of State in games/engine/state.py. A play is `{seat, card}`.

import { SPADES, rankOf, suitOf } from "./cards.js";

export function isIn(state, seat) {
  return Number.isInteger(seat) && seat >= 0 && seat < state.hands.length && !state.away.includes(seat) && !state.dropped.includes(seat);
}

export const stillIn = (state) => state.hands.map((_, seat) => seat).filter((seat) => isIn(state, seat));
export const countIn = (state) => state.hands.length - state.away.length - state.dropped.length;

/** The other seats still in, starting at the left of `seat`. */
export function clockwiseFrom(state, seat) {
  const seats = stillIn(state);
  return [...seats.filter((other) => other > seat), ...seats.filter((other) => other < seat)];
}

export const cardsIn = (trick) => trick.map((play) => play.card);

/** The thrown-away cards as they were before the trick just played joined them. */
export function drawable(state) {
  const justPlayed = cardsIn(state.last_trick?.plays ?? []);
  return state.discards.filter((card) => !justPlayed.includes(card));
}

/** The highest card of the suit led; in the first trick the highest spade, else the lead. */
export function winningPlay(trick, firstTrick) {
  const suit = firstTrick ? SPADES : suitOf(trick[0].card);
  const strength = ({ card }) => (suitOf(card) === suit ? rankOf(card) : 0);
  return trick.reduce((best, play) => (strength(play) > strength(best) ? play : best));
}

export const yetToPlay = (seats, trick) => seats.filter((seat) => !trick.some((play) => play.seat === seat));
