// The cards on the table.
import { suitOf } from "../engine/cards.js";
import { fateOfTrick } from "./happenings.js";
import { message, named, placeOf } from "./sight.js";

function laid(sight, plays, winner) {
  return plays.map(({ seat, card }) => ({ place: placeOf(sight, seat), by: named(sight, seat), card, winning: seat === winner }));
}

/** A finished trick stays on the table until the next is led. */
export function trickOf(sight) {
  const { winning, trick, last_trick: last } = sight.view;
  if (winning) return { plays: laid(sight, trick, winning.seat), led: suitOf(trick[0].card) };
  if (!last) return { plays: [] };
  return {
    plays: laid(sight, last.plays, last.winner),
    goes_to: last.picked_up ? placeOf(sight, last.winner) : "discards",
    cry: last.tochoo && message("cry", { tochoo: sight.manner.tochoo_word }),
  };
}

export function lastTrickOf(sight) {
  const last = sight.view.last_trick;
  return last ? { plays: laid(sight, last.plays, last.winner), outcome: fateOfTrick(sight, last) } : { plays: [] };
}
