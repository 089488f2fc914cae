// The viewer's own cards.
import { ofSuit, rankOf } from "../engine/cards.js";
import { message } from "./sight.js";

export const bySuit = (cards) => [..."SHCD"].map((suit) => ofSuit(cards, suit));

export function handOf({ view, manner }) {
  const cards = bySuit(view.hand).flat();
  if (manner.hand_sort === "rank") cards.sort((one, other) => rankOf(one) - rankOf(other));
  return { cards, playable: view.playable, why_not: view.why_not_playable && whyNot(view.why_not_playable) };
}

function whyNot(refusal) {
  if (refusal === "not_your_turn") return message("hand.not_your_turn");
  return message("hand.cannot_play", { reason: message(`refusal.${refusal}`) });
}
