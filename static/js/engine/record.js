// The game record, as games/engine/record.py reads and writes it. See docs/rules.md.

import { OPTIONS, formatOf } from "./rules.js";
import { start } from "./setup.js";
import { apply } from "./transitions.js";

/** A record of no moves, from a set-up such as `deal` gives. It names the options that its format has. */
export function newRecord(setup) {
  const { rules, leader } = start(setup);
  const format = formatOf(rules);
  const named = Object.entries(rules).filter(([name]) => [...OPTIONS[name].formats].sort()[1] <= format);
  return { format, rules: Object.fromEntries(named), hands: setup.hands, leader, moves: [] };
}

/** It does not ask whether the move is legal: `apply` does. */
export const withMove = (record, move) => ({ ...record, moves: [...record.moves, move] });

/**
 * `states[n]` is the state after n moves, and `events[n]` is what move n + 1 caused.
 * `state` is the last state, and `history` is every event. Throws on reaching an illegal move.
 */
export function replay(record) {
  const states = [start(record)];
  const events = (record.moves ?? []).map((move, made) => {
    const step = apply(states[made], move);
    states.push(step.state);
    return step.events;
  });
  return { states, events, state: states[events.length], history: events.flat() };
}
