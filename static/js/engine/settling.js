// What follows from a move: a trick ends, players get away, the lead passes, the game ends.
// `next` is the copy of the state that `apply` is making. Its fields are replaced, and never changed in place.

import { inPackOrder } from "./cards.js";
import { MAX_DRAWS, STALEMATE_PICKUPS } from "./rules.js";
import { aceHolder } from "./setup.js";
import { cardsIn, clockwiseFrom, countIn, isIn, stillIn, winningPlay, yetToPlay } from "./state.js";

export function setHand(next, seat, cards) {
  next.hands = next.hands.map((hand, holder) => (holder === seat ? inPackOrder(cards) : hand));
}

export const addToHand = (next, seat, cards) => setHand(next, seat, [...next.hands[seat], ...cards]);

export function getAway(next, seats, tell) {
  for (const seat of seats) {
    tell("got_away", seat);
    next.away = [...next.away, seat];
    next.pickups_in_a_row = 0;
  }
}

/** Gives a new lead to `seat`, or to the next player if `seat` is no longer in. */
export function passLead(next, seat) {
  if (next.first_trick && !next.rules.hide_ace) seat = aceHolder(next.hands);
  else if (!isIn(next, seat)) seat = clockwiseFrom(next, seat)[0];
  Object.assign(next, { leader: seat, turn: seat, phase: "play", leader_has_asked: false });
}

/** Everyone else still in gets away, those who played to the trick first. */
export function endGame(next, bhaabi, ending, tell) {
  const inOrder = new Set([...next.trick.map((play) => play.seat), ...stillIn(next)]);
  inOrder.delete(bhaabi);
  getAway(next, inOrder, tell);
  tell("lost", bhaabi);
  const order = [...next.away, bhaabi, ...[...next.dropped].reverse()];
  Object.assign(next, { phase: "over", offer_from: null, outcome: { bhaabi, order, ending } });
}

function clearTable(next, winner, tochoo, tell) {
  const cards = cardsIn(next.trick);
  const pickedUp = tochoo && next.pickups_in_a_row < STALEMATE_PICKUPS;
  if (pickedUp) {
    tell("picked_up", winner, cards);
    addToHand(next, winner, cards);
  } else {
    tell(tochoo ? "stalemate" : "won_trick", winner, cards);
    next.discards = inPackOrder([...next.discards, ...cards]);
  }
  Object.assign(next, {
    trick: [],
    lead_was_drawn: false,
    last_trick: { plays: next.trick, winner, tochoo, picked_up: pickedUp },
    first_trick: false,
    pickups_in_a_row: tochoo ? next.pickups_in_a_row + Number(pickedUp) : 0,
  });
}

export function endTrick(next, tochoo, tell) {
  const { trick, rules } = next;
  const winner = winningPlay(trick, next.first_trick).seat;
  const players = countIn(next);
  const isShotOut = rules.shoot_out && next.lead_was_drawn && tochoo && players === 2;
  clearTable(next, winner, tochoo, tell);
  if (isShotOut) return endGame(next, trick[0].seat, "shoot_out", tell);

  const runOut = trick.map((play) => play.seat).filter((seat) => !next.hands[seat].length);
  const mustDraw = rules.power === "always" || (rules.power === "last_two" && players === 2) || runOut.length === players;
  const hasPower = mustDraw && runOut.includes(winner);
  getAway(next, hasPower ? runOut.filter((seat) => seat !== winner) : runOut, tell);

  const left = stillIn(next);
  if (left.length === 1) return endGame(next, left[0], "last_in", tell);
  const drawnOut = left.find((seat) => next.draws[seat] >= MAX_DRAWS);
  if (rules.power === "last_two" && drawnOut !== undefined) return endGame(next, drawnOut, "third_draw", tell);
  if (next.offer_from !== null) tell("offer_lapsed", next.offer_from);
  Object.assign(next, { offer_from: null, offered_this_trick: [] });
  passLead(next, winner);
  if (hasPower) {
    tell("has_power", winner);
    next.phase = "draw";
  }
}

/** Passes the turn on from seat `after`, or ends the trick if everyone has played. */
export function continueTrick(next, after, tell) {
  const waiting = yetToPlay(clockwiseFrom(next, after), next.trick);
  if (waiting.length) Object.assign(next, { turn: waiting[0], phase: "play" });
  else endTrick(next, false, tell);
}
