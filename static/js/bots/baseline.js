// The same play as games/bots/baseline.py, card for card: the lessons depend on its replies.

import { rankOf, suitOf } from "../engine/cards.js";

/** The first of those that score highest. */
export function bestOf(items, score) {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

export function baselineCard({ view }) {
  const lowest = bestOf(view.playable, (card) => -rankOf(card));
  const highest = bestOf(view.playable, rankOf);
  if (view.first_trick) return highest;
  if (!view.winning) return lowest;
  const toBeat = view.winning.card;
  if (suitOf(highest) !== suitOf(toBeat)) return highest;
  const below = view.playable.filter((card) => rankOf(card) < rankOf(toBeat));
  if (below.length) return bestOf(below, rankOf);
  return view.yet_to_play.length ? lowest : highest;
}
