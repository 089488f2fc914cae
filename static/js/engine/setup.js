// How a game begins: a whole deal, or a position after the first trick.

import { ACE_OF_SPADES, PACK, inPackOrder, isCard } from "./cards.js";
import { MAX_PLAYERS, MIN_PLAYERS, completeRules } from "./rules.js";

export const aceHolder = (hands) => hands.findIndex((hand) => hand.includes(ACE_OF_SPADES));

function demand(isSo, reason) {
  if (!isSo) throw new Error(reason);
}

export function checkTableSize(players) {
  const fits = Number.isInteger(players) && players >= MIN_PLAYERS && players <= MAX_PLAYERS;
  demand(fits, `a game has ${MIN_PLAYERS} to ${MAX_PLAYERS} hands, not ${players}`);
}

/** The first state of a set-up or a record. Throws if the deal is impossible. */
export function start({ rules: given, hands, leader }) {
  const rules = completeRules(given);
  checkTableSize(hands.length);
  const held = hands.flat();
  const sizes = hands.map((hand) => hand.length);
  demand(held.every(isCard), "a hand holds something that is not a card");
  demand(new Set(held).size === held.length, "a card is dealt more than once");
  demand(!sizes.includes(0), "a seat has no cards");
  const discards = PACK.filter((card) => !held.includes(card));
  const isWhole = !discards.length;
  if (isWhole && !rules.hide_ace) {
    leader ??= aceHolder(hands);
    demand(leader === aceHolder(hands), "the holder of the Ace of Spades must lead");
  }
  demand(Number.isInteger(leader) && leader in hands, "the leader must be a seat");
  demand(!isWhole || Math.max(...sizes) - Math.min(...sizes) <= 1, "the pack is dealt unevenly");
  return {
    rules,
    hands: hands.map(inPackOrder),
    discards,
    leader,
    turn: leader,
    first_trick: isWhole,
    draws: hands.map(() => 0),
    phase: "play",
    trick: [],
    lead_was_drawn: false,
    last_trick: null,
    away: [],
    dropped: [],
    leader_has_asked: false,
    offer_from: null,
    offered_this_trick: [],
    pickups_in_a_row: 0,
    outcome: null,
  };
}
