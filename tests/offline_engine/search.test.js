import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chooseMove, moveBy } from "../../static/js/bots/choosing.js";
import { knowledgeOf } from "../../static/js/bots/knowledge.js";
import { recall } from "../../static/js/bots/memory.js";
import * as at from "../../static/js/bots/search/board.js";
import { guessedBoard } from "../../static/js/bots/search/guessing.js";
import { strongChoice } from "../../static/js/bots/search/strong.js";
import { countedCard, plainCard, randomCard } from "../../static/js/bots/search/styles.js";
import { PACK, rankOf, suitOf } from "../../static/js/engine/cards.js";
import { refusalOf } from "../../static/js/engine/legality.js";
import { cardsIn, drawable, stillIn } from "../../static/js/engine/state.js";
import { apply } from "../../static/js/engine/transitions.js";
import { viewFor } from "../../static/js/engine/view.js";
import { anyRules, ending, stepsOf, wholeDeal } from "./playing.js";
import { seeded } from "./seeded.js";

const holds = (board, slot, card) => (board[slot + (at.numberOf(card) >> 4)] >> (at.numberOf(card) & 15)) & 1;
const cardsAt = (board, slot) => PACK.filter((card) => holds(board, slot, card));
const handsOn = (board, seats) => seats.map((seat) => cardsAt(board, at.HAND + 4 * seat));

/** Each turn of a game at which a card may be played, with what its seat knows. */
function* turnsOf(setup, random, showCounts, opening) {
  const history = [];
  for (const { state, events, move } of stepsOf(setup, random, opening)) {
    history.push(...events);
    const view = viewFor(state, state.turn, { showCounts });
    if (view.playable.length) yield { state, move, knowledge: { view, history } };
  }
}

function* someTurns(games, beginning, random, showCounts = true) {
  for (let game = 0; game < games; game++) yield* turnsOf(beginning(anyRules(random), 3 + (game % 6), random), random, showCounts);
}

/** The board that the search would make if it guessed every card right. */
function trueBoard(state, knowledge, random) {
  const { board } = guessedBoard(knowledge, random);
  board.fill(0, at.HAND, at.KNOWN).fill(0, at.DISCARDS, at.DISCARDS + 4);
  state.hands.forEach((hand, seat) => hand.forEach((card) => at.flip(board, at.HAND + 4 * seat, at.numberOf(card))));
  for (const card of state.discards) at.flip(board, at.DISCARDS, at.numberOf(card));
  return board;
}

test("a playout follows the engine's rules", () => {
  const random = seeded("board");
  const linesOf = (name) => readFileSync(new URL(`../engine/${name}.jsonl`, import.meta.url), "utf8").trim().split("\n");
  const cases = ["rules-cases", "house-rules-cases"].flatMap(linesOf).map((line) => JSON.parse(line));
  const played = cases.filter(({ expect }) => expect.status !== "illegal").map((each) => turnsOf(each, random, true, each.moves));
  const seen = new Set();
  for (const turns of [someTurns(6, wholeDeal, random), someTurns(100, ending, random), ...played]) {
    for (const { state, move, knowledge } of turns) {
      if (state.first_trick || move.seat !== state.turn || !["play", "take"].includes(move.do)) continue;
      const board = trueBoard(state, knowledge, random);
      for (const style of [countedCard, plainCard, randomCard]) {
        assert.ok(knowledge.view.playable.map(at.numberOf).includes(style(board)), style.name);
      }
      if (move.do === "take") at.take(board);
      else at.play(board, at.numberOf(move.card));
      let { state: next, events } = apply(state, move);
      for (const { kind } of events) seen.add(kind);
      assert.equal(board[at.LOSER], next.outcome?.bhaabi ?? at.NOBODY);
      seen.add(next.outcome?.ending);
      if (next.outcome) continue;
      if (next.phase === "draw") {
        const [[card]] = handsOn(board, [next.turn]);
        assert.ok(drawable(next).includes(card));
        next = apply(next, { seat: next.turn, do: "draw", card }).state;
      }
      const seats = stillIn(next);
      assert.deepEqual(
        [handsOn(board, seats), cardsAt(board, at.DISCARDS), cardsAt(board, at.TRICK).sort(), board[at.TURN], board[at.PICKUPS]],
        [seats.map((seat) => next.hands[seat]), next.discards, cardsIn(next.trick).sort(), next.turn, next.pickups_in_a_row],
      );
      assert.deepEqual(
        [board[at.STILL_IN], Boolean(board[at.DRAWN_LEAD]), seats.map((seat) => [board[at.SIZE + seat], board[at.DRAWS + seat]])],
        [
          seats.reduce((mask, seat) => mask | (1 << seat), 0),
          next.lead_was_drawn || next.phase === "lead_drawn",
          seats.map((seat) => [next.hands[seat].length, next.draws[seat]]),
        ],
      );
    }
  }
  for (const kind of ["stalemate", "has_power", "took_hand", "third_draw", "shoot_out", "last_in"]) assert.ok(seen.has(kind), kind);
});

test("a guessed deal fits all that the seat has seen", () => {
  const random = seeded("guesses");
  for (const { state, knowledge } of someTurns(24, wholeDeal, random)) {
    if (state.first_trick || state.dropped.length) continue;
    const { view } = knowledge;
    const { known, voids, ceilings } = recall(knowledge);
    const { board, guessAgain } = guessedBoard(knowledge, random);
    guessAgain();
    assert.deepEqual([...handsOn(board, [view.seat]), cardsAt(board, at.DISCARDS)], [view.hand, state.discards]);
    for (const seat of view.others_in) {
      const [hand] = handsOn(board, [seat]);
      const guesses = hand.filter((card) => !known[seat].includes(card));
      assert.deepEqual([hand.length, guesses.length], [view.counts[seat], view.counts[seat] - known[seat].length]);
      assert.ok(guesses.every((card) => !voids[seat].includes(suitOf(card)) && rankOf(card) <= ceilings[seat]));
    }
  }
});

test("with no time at all it still makes a legal move, under any rules and with counts on or off", () => {
  const random = seeded("legal");
  let hurried = 0;
  for (const [games, beginning] of [[12, wholeDeal], [40, ending]]) {
    for (const showCounts of [true, false]) {
      for (const { state, knowledge } of someTurns(games, beginning, random, showCounts)) {
        const work = {};
        const move = moveBy(() => strongChoice(knowledge, random, { longestMs: -1, work }), knowledge, random);
        assert.equal(refusalOf(state, move), null);
        assert.ok(!(work.cards > 10_000));
        if (work.ranOutOfTime) hurried++;
      }
    }
  }
  assert.ok(hurried > 500);
});

/** With two left and no draws, whether `seat` wins by best play. */
function wins(state, seat) {
  if (state.outcome) return state.outcome.bhaabi !== seat;
  const winsWith = (card) => wins(apply(state, { seat: state.turn, do: "play", card }).state, seat);
  const { playable } = viewFor(state, state.turn);
  return state.turn === seat ? playable.some(winsWith) : playable.every(winsWith);
}

test("in a short ending it finds the one card that wins, where steady does not", () => {
  const random = seeded("endings");
  const found = [];
  while (found.length < 10) {
    for (const { state, knowledge } of turnsOf(wholeDeal({ power: "never" }, 4, random), random, true)) {
      if (stillIn(state).length > 2 || state.hands.flat().length > 6 || state.offer_from !== null) continue;
      const seat = state.turn;
      const winners = knowledge.view.playable.filter((card) => wins(apply(state, { seat, do: "play", card }).state, seat));
      if (winners.length === 1 && winners[0] !== chooseMove("steady", knowledge, random).card) {
        found.push(strongChoice(knowledge, random, { longestMs: Infinity }) === winners[0]);
      }
    }
  }
  assert.ok(found.filter(Boolean).length >= 8, String(found));
});
