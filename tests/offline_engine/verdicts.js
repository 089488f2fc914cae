// Gives this engine's declarations, and then its verdict on each record, as games/engine/referee.py words one.

import { POLICIES } from "../../static/js/bots/choosing.js";
import { ACTIONS } from "../../static/js/engine/legality.js";
import * as rules from "../../static/js/engine/rules.js";
import { start } from "../../static/js/engine/setup.js";
import { apply } from "../../static/js/engine/transitions.js";
import { answer, question } from "./talking.js";

function verdictOn(record) {
  let state;
  try {
    state = start(record);
  } catch {
    return { status: "invalid" };
  }
  for (const [made, move] of record.moves.entries()) {
    try {
      ({ state } = apply(state, move));
    } catch (error) {
      if (!error.refusal) throw error;
      return { status: "illegal", move: made + 1 };
    }
  }
  if (state.outcome) return { status: "finished", ...state.outcome };
  return { status: "playing", turn: state.turn, away: state.away, hands: state.hands };
}

await answer({ ...rules, ACTIONS, LEVELS: Object.keys(POLICIES) });
for (const record of question()) await answer(verdictOn(record));
