// The levels that need no search, by the names that they have in games/bots.

import { oneOf } from "../engine/chance.js";
import { baselineCard } from "./baseline.js";
import { steadyCard } from "./steady.js";

const anyCard = ({ view }, random) => oneOf(view.playable, random);
const withSlips = (rate) => (knowledge, random) => (random() < rate ? anyCard : steadyCard)(knowledge, random);

export const POLICIES = {
  random: anyCard,
  careless: withSlips(0.6),
  casual: withSlips(0.2),
  baseline: baselineCard,
  steady: steadyCard,
};
export const DEFAULT_LEVEL = "steady";

/** A policy gives a card, "ask" or "take". */
export function moveBy(policy, knowledge, random) {
  const { seat, actions } = knowledge.view;
  // Either answer gets the bot away at once, which no card can better.
  const answer = ["accept", "give"].find((action) => actions.includes(action));
  if (answer) return { seat, do: answer };
  if (!actions.includes("play")) throw new Error(`seat ${seat} has no card to play and no question to answer`);
  const choice = policy(knowledge, random);
  return actions.includes(choice) ? { seat, do: choice } : { seat, do: "play", card: choice };
}

/**
 * The move of a seat that has a card to play, or a request or an offer to answer. `knowledge` is from `knowledgeOf`.
 * A draw is no choice, and takes a card that the seat may not see: the table makes it with `randomDraw`.
 */
export function chooseMove(level, knowledge, random = Math.random) {
  if (!Object.keys(POLICIES).includes(level)) throw new Error(`no level without a search is called ${level}`);
  return moveBy(POLICIES[level], knowledge, random);
}
