// `apply` takes a state and a move, and gives the next state or refuses.

import { suitOf } from "./cards.js";
import { refusalOf } from "./legality.js";
import { addToHand, continueTrick, endGame, endTrick, getAway, passLead, setHand } from "./settling.js";
import { clockwiseFrom } from "./state.js";

const without = (cards, card) => cards.filter((other) => other !== card);

function handOver(next, taker, giver, tell) {
  tell("took_hand", taker, [], giver);
  addToHand(next, taker, next.hands[giver]);
  setHand(next, giver, []);
  getAway(next, [giver], tell);
}

const TRANSITIONS = {
  play(next, { seat, card }, tell) {
    if (next.phase === "lead_drawn") next.lead_was_drawn = true;
    setHand(next, seat, without(next.hands[seat], card));
    next.trick = [...next.trick, { seat, card }];
    if (!next.first_trick && suitOf(card) !== suitOf(next.trick[0].card)) {
      tell("tochoo", seat, [card]);
      endTrick(next, true, tell);
    } else {
      tell(next.trick.length === 1 ? "led" : "played", seat, [card]);
      continueTrick(next, seat, tell);
    }
  },
  draw(next, { seat, card }, tell) {
    tell("drew", seat);
    setHand(next, seat, [card]);
    next.discards = without(next.discards, card);
    next.draws = next.draws.map((count, drawer) => count + Number(drawer === seat));
    next.phase = "lead_drawn";
  },
  ask(next, { seat }, tell) {
    const [asked] = clockwiseFrom(next, seat);
    tell("asked", seat, [], asked);
    Object.assign(next, { turn: asked, phase: "answer", leader_has_asked: true });
  },
  give(next, { seat }, tell) {
    handOver(next, next.leader, seat, tell);
    Object.assign(next, { turn: next.leader, phase: "play" });
  },
  refuse(next, { seat }, tell) {
    tell("refused", seat, [], next.leader);
    Object.assign(next, { turn: next.leader, phase: "play" });
  },
  take(next, { seat }, tell) {
    handOver(next, seat, clockwiseFrom(next, seat)[0], tell);
    passLead(next, next.leader);
  },
  offer(next, { seat }, tell) {
    tell("offered", seat);
    next.offer_from = seat;
    next.offered_this_trick = [...next.offered_this_trick, seat];
  },
  accept(next, { seat }, tell) {
    const [loser] = clockwiseFrom(next, seat);
    tell("surrendered", loser);
    endGame(next, loser, "surrender", tell);
  },
  decline(next, { seat }, tell) {
    tell("declined", seat);
    next.offer_from = null;
  },
  drop(next, { seat, cards }, tell) {
    tell("dropped", seat);
    const others = clockwiseFrom(next, seat);
    const receivers = others.filter((other) => next.hands[other].length);
    if (others.length === 1 || !receivers.length) return endGame(next, seat, "drop", tell);
    cards.forEach((card, place) => addToHand(next, receivers[place % receivers.length], [card]));
    setHand(next, seat, []);
    next.dropped = [...next.dropped, seat];
    next.pickups_in_a_row = 0;
    if (next.trick.length) continueTrick(next, seat, tell);
    else passLead(next, seat);
  },
};

/**
 * The state after `move`, and what the table saw: events `{kind, seat, cards, other}`, as in games/engine/events.py.
 * An illegal move throws an error that has a `refusal`.
 */
export function apply(state, move) {
  const refusal = refusalOf(state, move);
  if (refusal) throw Object.assign(new Error(`illegal move: ${refusal}`), { refusal });
  const next = { ...state };
  const events = [];
  TRANSITIONS[move.do](next, move, (kind, seat, cards = [], other = null) => events.push({ kind, seat, cards, other }));
  return { state: next, events };
}
