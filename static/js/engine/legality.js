// Which moves are legal. A refusal is the lower-case name of one in games/engine/refusals.py.

import { ACE_OF_SPADES, SPADES, ofSuit, rankOf, suitOf } from "./cards.js";
import { countIn, drawable, isIn } from "./state.js";

const HIGHEST_LOW_RANK = 10;
const MUST_FOLLOW = { S: "follow_spades", H: "follow_hearts", D: "follow_diamonds", C: "follow_clubs" };

const onTurn = (state, seat) => (seat === state.turn ? null : "not_your_turn");
const inPhase = (phase, refusal) => (state, seat) => (state.phase === phase && state.turn === seat ? null : refusal);
const onOffer = (state, seat) => (state.offer_from === null || state.offer_from === seat ? "no_offer" : null);

function refusalOfTaking(state, seat, action) {
  const mode = state.rules.take_cards;
  if (mode === "off") return "taking_is_off";
  if (mode === "ask" && action === "take") return "must_ask";
  if (mode === "free" && action === "ask") return "need_not_ask";
  if (countIn(state) === 2) return "take_needs_three";
  if (state.trick.length) return "take_between_tricks";
  if (state.phase === "lead_drawn") return "drawn_card_waiting";
  if (action === "ask" && seat !== state.leader) return "only_leader_asks";
  return action === "ask" && state.leader_has_asked ? "already_asked" : null;
}

function refusalOfOffer(state, seat) {
  if (countIn(state) !== 2) return "surrender_needs_two";
  if (state.offer_from !== null) return "offer_stands";
  return state.offered_this_trick.includes(seat) ? "already_offered" : null;
}

const CHECKS = new Map([
  ["play", onTurn],
  ["draw", inPhase("draw", "no_power")],
  ["ask", refusalOfTaking],
  ["give", inPhase("answer", "not_asked")],
  ["refuse", inPhase("answer", "not_asked")],
  ["take", refusalOfTaking],
  ["offer", refusalOfOffer],
  ["accept", onOffer],
  ["decline", onOffer],
  ["drop", onTurn],
]);

export const ACTIONS = [...CHECKS.keys()];

/** Why `seat` may not do this now, whatever the cards. It rests on public facts alone. */
export function refusalOfAction(state, seat, action) {
  if (!CHECKS.has(action)) throw new Error(`a move does one of ${ACTIONS.join(", ")}`);
  if (state.phase === "over") return "game_over";
  if (!isIn(state, seat)) return "not_in";
  if (state.phase === "draw" && action !== "draw") return "draw_first";
  if (state.phase === "answer" && action !== "give" && action !== "refuse") return "answer_first";
  return CHECKS.get(action)(state, seat, action);
}

/** `[cards, refusal]`: what the player to move may play, and why the rest are ruled out. */
export function playableCards({ hands, turn, trick, rules, first_trick: isFirst }) {
  const hand = hands[turn];
  if (isFirst) {
    if (!trick.length && !rules.hide_ace) return [[ACE_OF_SPADES], "lead_the_ace"];
    const spades = ofSuit(hand, SPADES);
    if (spades.length) return [spades, "first_trick_spade"];
  }
  if (trick.length) {
    const led = suitOf(trick[0].card);
    const following = ofSuit(hand, led);
    if (following.length) return [following, MUST_FOLLOW[led]];
  }
  if (isFirst && rules.hide_ace) {
    const low = hand.filter((card) => rankOf(card) <= HIGHEST_LOW_RANK);
    if (low.length) return [low, "first_trick_low"];
  }
  if (isFirst && rules.first_discard === "highest") {
    const highest = Math.max(...hand.map(rankOf));
    return [hand.filter((card) => rankOf(card) === highest), "first_trick_highest"];
  }
  return [hand, null];
}

/** Why `move` is illegal, or null if it is legal. */
export function refusalOf(state, move) {
  const refusal = refusalOfAction(state, move.seat, move.do);
  if (refusal) return refusal;
  const hand = state.hands[move.seat];
  if (move.do === "play") {
    if (!hand.includes(move.card)) return "not_held";
    const [playable, whyNotOthers] = playableCards(state);
    return playable.includes(move.card) ? null : whyNotOthers;
  }
  if (move.do === "draw" && !drawable(state).includes(move.card)) return "not_drawable";
  if (move.do === "drop") {
    const isWhole = Array.isArray(move.cards) && move.cards.length === hand.length;
    if (!isWhole || !hand.every((card) => move.cards.includes(card))) return "not_whole_hand";
  }
  return null;
}

export const legalActions = (state, seat) => ACTIONS.filter((action) => !refusalOfAction(state, seat, action));

/** Every move that `seat` may make. A drop stands for all the orders in which its cards can be dealt out. */
export function legalMoves(state, seat) {
  const moves = [];
  for (const action of legalActions(state, seat)) {
    if (action === "play" || action === "draw") {
      for (const card of action === "play" ? playableCards(state)[0] : drawable(state)) moves.push({ seat, do: action, card });
    } else moves.push(action === "drop" ? { seat, do: action, cards: state.hands[seat] } : { seat, do: action });
  }
  return moves;
}
