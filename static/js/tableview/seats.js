// Who sits where, and how each stands.
import { MAX_DRAWS } from "../engine/rules.js";
import { message, named, placeOf } from "./sight.js";

const LETTERS = 9;

/** No bot's name is long, so a cut one can always be told from the rest. */
export function shortName(name) {
  const letters = name.match(/.[\p{M}\p{Cf}]*/gu);
  return letters.length <= LETTERS + 1 ? name : `${letters.slice(0, LETTERS - 1).join("").trimEnd()}…`;
}

export function seatOf(sight, seat) {
  const fate = fateOf(sight, seat);
  const sitter = named(sight, seat);
  return {
    place: placeOf(sight, seat),
    sitter: { ...sitter, short_name: shortName(sitter.name) },
    is_dealer: seat === sight.dealer,
    fate,
    fate_label: fate && labelOfFate(sight, fate),
    count: fate ? null : sight.view.counts[seat],
    draws: fate ? null : drawsOf(sight, seat),
  };
}

export function fateOf({ view }, seat) {
  if (view.outcome?.bhaabi === seat) return "lost";
  if (view.away.includes(seat)) return "away";
  return view.dropped.includes(seat) ? "dropped" : "";
}

export const labelOfFate = (sight, fate) => message(`fate.${fate}`, { bhaabi: sight.manner.loser_word });

function drawsOf({ view }, seat) {
  const count = view.draws[seat];
  if (!count) return null;
  return message(view.rules.power === "last_two" ? "seat.draws_of" : "seat.draws", { count, most: MAX_DRAWS });
}
