// All that a bot is given: one seat's view, and the events that the whole table saw.

import { replay } from "../engine/record.js";
import { viewFor } from "../engine/view.js";

export function knowledgeOf(record, seat, { showCounts = false } = {}) {
  const { state, history } = replay(record);
  return { view: viewFor(state, seat, { showCounts }), history };
}
