// A hint and its reason as messages, as games/coach/hints.py words them. With no `card`, it is to take.
import { message, named } from "../tableview/sight.js";
import { merits, meritsOfTaking } from "./merits.js";
import { situationOf } from "./situation.js";

export function hintFor(sight, history, card) {
  const now = situationOf(sight.view, history);
  const [reason] = card ? merits(now, card) : meritsOfTaking(now);
  const advice = message(card ? "hint.card" : "hint.take", { card });
  return reason ? [advice, messageOf({ card, ...reason }, sight)] : [advice];
}

function messageOf({ why, card, seat, other, count, against }, sight) {
  const cards = { card, suit: card[1], other_card: other, other_suit: other?.[1] };
  return message(`reason.${why}`, { ...cards, name: named(sight, seat), count, against, tochoo: sight.manner.tochoo_word });
}
