// Seeded games in the JavaScript engine, in which any seat may make any legal move.

import { PACK } from "../../static/js/engine/cards.js";
import { deal, oneOf, randomBelow, randomDraw, shuffled, shuffledDrop } from "../../static/js/engine/chance.js";
import { legalMoves } from "../../static/js/engine/legality.js";
import { OPTIONS } from "../../static/js/engine/rules.js";
import { start } from "../../static/js/engine/setup.js";
import { stillIn } from "../../static/js/engine/state.js";
import { apply } from "../../static/js/engine/transitions.js";

// How often each is made when it can be.
const RATES = { drop: 0.015, take: 0.04, ask: 0.2, give: 0.5, refuse: 1, offer: 0.08, accept: 0.3, decline: 0.3 };

export const anyRules = (random) => Object.fromEntries(Object.entries(OPTIONS).map(([name, { values }]) => [name, oneOf(values, random)]));
export const wholeDeal = (rules, players, random) => deal(rules, players, randomBelow(players, random), random);

/** So uneven a deal that some seats have no spade, and nothing below a Jack. */
export function lopsidedDeal(rules, players, random) {
  const setup = wholeDeal(rules, players, random);
  const pack = shuffled(PACK, random).sort((one, other) => /[JQKA][HDC]/.test(other) - /[JQKA][HDC]/.test(one));
  const hands = setup.hands.map((hand) => pack.splice(0, hand.length));
  return { rules, hands, leader: setup.rules.hide_ace ? setup.leader : undefined };
}

/** A few cards each from a few suits, so that the last two and their draws come up often. */
export function ending(rules, players, random) {
  const pack = shuffled(PACK.slice(0, 13 * (2 + randomBelow(3, random))), random);
  const hands = Array.from({ length: players }, () => pack.splice(0, 1 + randomBelow(3, random)));
  return { rules, hands, leader: randomBelow(players, random) };
}

function anyMove(state, legal, random) {
  if (state.phase === "draw") return randomDraw(state, random);
  const rare = legal.find((move) => move.do !== "play" && random() < RATES[move.do]);
  if (rare) return rare.do === "drop" ? shuffledDrop(state, random) : rare;
  return oneOf(legal.filter((move) => move.do === "play"), random);
}

/** Each state, with its legal moves, the events that led to it and the move made from it. The last has no move. */
export function* stepsOf(setup, random, opening = []) {
  let step = { state: start(setup), events: [] };
  for (let made = 0; ; made++) {
    const { state } = step;
    const legal = [].concat(...stillIn(state).map((seat) => legalMoves(state, seat)));
    const move = state.outcome ? null : (opening[made] ?? anyMove(state, legal, random));
    yield { state, events: step.events, legal, move };
    if (!move) return;
    step = apply(state, move);
  }
}
