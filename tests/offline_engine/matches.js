// Whole games of one level against copies of another, for the benchmark and the test of the worker.

import { chooseMove, moveBy } from "../../static/js/bots/choosing.js";
import { strongChoice } from "../../static/js/bots/search/strong.js";
import { randomDraw } from "../../static/js/engine/chance.js";
import { start } from "../../static/js/engine/setup.js";
import { apply } from "../../static/js/engine/transitions.js";
import { viewFor } from "../../static/js/engine/view.js";
import { wholeDeal } from "./playing.js";
import { seeded } from "./seeded.js";
import { answer, question } from "./talking.js";

const SHARES = { strong: 1, "hurried strong": 0.25 };

function moveOf(level, knowledge, random) {
  if (!SHARES[level]) return chooseMove(level, knowledge, random);
  // With no limit of time, a seed gives the same games on any machine.
  return moveBy(() => strongChoice(knowledge, random, { longestMs: Infinity, share: SHARES[level] }), knowledge, random);
}

for (const { seed, rules, levels, show_counts: showCounts, keep_turns: keepsTurns } of question()) {
  const random = seeded(seed);
  let state = start(wholeDeal(rules, levels.length, random));
  let history = [];
  const turns = [];
  while (!state.outcome) {
    const knowledge = { view: viewFor(state, state.turn, { showCounts }), history };
    if (keepsTurns && !state.first_trick && knowledge.view.playable.length > 1) turns.push(knowledge);
    const step = apply(state, state.phase === "draw" ? randomDraw(state, random) : moveOf(levels[state.turn], knowledge, random));
    state = step.state;
    history = [...history, ...step.events];
  }
  await answer({ bhaabi: state.outcome.bhaabi, turns });
}
