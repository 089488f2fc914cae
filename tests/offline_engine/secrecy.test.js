import assert from "node:assert/strict";
import { test } from "node:test";
import { knowledgeOf } from "../../static/js/bots/knowledge.js";
import { openThinker } from "../../static/js/bots/thinking.js";
import { shuffled } from "../../static/js/engine/chance.js";
import { newRecord, replay, withMove } from "../../static/js/engine/record.js";
import { anyRules, stepsOf, wholeDeal } from "./playing.js";
import { seeded } from "./seeded.js";

const sent = [];
globalThis.Worker = class {
  postMessage(message) {
    sent.push(JSON.stringify(message));
    this.onmessage({ data: {} });
  }
};

/** The same game, but for who holds the cards that `seat` has never seen. Null if its moves are then illegal. */
function withHiddenCardsShuffled(record, seat, random) {
  const seen = replay(record).states.flatMap((state) => [...state.hands[seat], ...state.discards]);
  seen.push(...record.moves.map((move) => move.card));
  const hidden = record.hands.flat().filter((card) => !seen.includes(card));
  const others = shuffled(hidden, random);
  const swapped = (cards) => cards.map((card) => others[hidden.indexOf(card)] ?? card);
  const moves = record.moves.map((move) => (move.cards ? { ...move, cards: swapped(move.cards) } : move));
  const other = { ...record, hands: record.hands.map(swapped), moves };
  try {
    replay(other);
    return other;
  } catch {
    return null;
  }
}

test("shuffling the hidden cards changes no byte that the worker is sent", async () => {
  const random = seeded("secrecy");
  const think = openThinker("worker.js");
  let compared = 0;
  for (let game = 0; game < 18; game++) {
    let record = newRecord(wholeDeal(anyRules(random), 3 + (game % 6), random));
    for (const { state, move } of stepsOf(record, random)) {
      const other = withHiddenCardsShuffled(record, state.turn, random);
      if (other && String(other.hands) !== String(record.hands)) {
        for (const each of [record, other]) await think("strong", knowledgeOf(each, state.turn, { showCounts: game < 9 }));
        assert.equal(sent.at(-1), sent.at(-2));
        compared++;
      }
      record = withMove(record, move);
    }
  }
  assert.equal(sent.length, 2 * compared);
  assert.ok(compared > 200, `only ${compared}`);
});
