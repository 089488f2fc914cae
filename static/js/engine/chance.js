// Every use of randomness. `random` gives a number from 0 up to 1, as Math.random does.

import { PACK, inPackOrder } from "./cards.js";
import { completeRules } from "./rules.js";
import { aceHolder, checkTableSize } from "./setup.js";
import { drawable } from "./state.js";

export const systemRandom = () => crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
export const randomBelow = (limit, random = systemRandom) => Math.floor(random() * limit);
export const oneOf = (items, random = systemRandom) => items[randomBelow(items.length, random)];

export function shuffled(items, random = systemRandom) {
  const left = [...items];
  return items.map(() => left.splice(randomBelow(left.length, random), 1)[0]);
}

/** A set-up: `{rules, hands, leader}`. */
export function deal(given, players, dealer, random = systemRandom) {
  checkTableSize(players);
  const rules = completeRules(given);
  const pack = shuffled(PACK, random);
  const handOf = (_, seat) => inPackOrder(pack.filter((card, place) => (dealer + 1 + place) % players === seat));
  const hands = Array.from({ length: players }, handOf);
  return { rules, hands, leader: rules.hide_ace ? randomBelow(players, random) : aceHolder(hands) };
}

export function randomDraw(state, random = systemRandom) {
  return { seat: state.turn, do: "draw", card: oneOf(drawable(state), random) };
}

export function shuffledDrop(state, random = systemRandom) {
  return { seat: state.turn, do: "drop", cards: shuffled(state.hands[state.turn], random) };
}
