// Plays the games that comparing.py asks for, and tells it what this engine made of each.

import { chooseMove } from "../../static/js/bots/choosing.js";
import { PACK } from "../../static/js/engine/cards.js";
import { oneOf, randomBelow } from "../../static/js/engine/chance.js";
import { ACTIONS, refusalOf } from "../../static/js/engine/legality.js";
import { newRecord, withMove } from "../../static/js/engine/record.js";
import { viewFor } from "../../static/js/engine/view.js";
import { ending, lopsidedDeal, stepsOf, wholeDeal } from "./playing.js";
import { seeded } from "./seeded.js";
import { answer, question } from "./talking.js";

const BEGINNINGS = { deal: wholeDeal, lopsided: lopsidedDeal, ending };

/** Moves that may well be illegal: everything by one seat, who may not exist, and some cards by the seat to move. */
function attempts({ hands, turn, last_trick: lastTrick }, random) {
  const seat = randomBelow(hands.length + 2, random) - 1;
  const card = oneOf(PACK, random);
  const cardsFor = (action) => ({ play: { card }, draw: { card }, drop: { cards: [card] } })[action];
  return [
    ...ACTIONS.map((action) => ({ seat, do: action, ...cardsFor(action) })),
    ...[card, oneOf(hands[turn], random) ?? card].map((tried) => ({ seat: turn, do: "play", card: tried })),
    { seat: turn, do: "draw", card: lastTrick?.plays[0].card ?? card },
    { seat: turn, do: "drop", cards: [...hands[turn].slice(randomBelow(2, random)), hands[turn].at(-1) ?? card] },
  ];
}

function inDetail(state, history, showCounts, random) {
  const views = [...state.hands.keys(), null].map((seat) => viewFor(state, seat, { showCounts }));
  const deciding = views.filter(({ actions }) => actions.some((action) => ["play", "give", "accept"].includes(action)));
  return {
    state,
    views,
    refusals: attempts(state, random).map((move) => [move, refusalOf(state, move)]),
    bots: deciding.map((view) => ["baseline", "steady"].map((level) => chooseMove(level, { view, history }, () => 0))),
  };
}

for (const { seed, rules, players, beginning, opening, show_counts: showCounts, detailed } of question()) {
  const random = seeded(seed);
  const trying = seeded(`attempts ${seed}`);
  let record = newRecord(opening ? { ...opening, rules } : BEGINNINGS[beginning](rules, players, random));
  const history = [];
  const steps = [];
  let outcome;
  for (const { state, events, legal, move } of stepsOf(record, random, opening?.moves)) {
    history.push(...events);
    const listed = legal.map((each) => `${each.seat} ${each.do} ${each.card ?? each.cards?.join("") ?? ""}`);
    steps.push({ events, legal: listed.join(), ...(detailed && inDetail(state, history, showCounts, trying)) });
    if (move) record = withMove(record, move);
    outcome = state.outcome;
  }
  await answer({ record, steps, outcome });
}
