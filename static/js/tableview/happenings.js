// What the table saw happen, as messages.
import { about, message, named } from "./sight.js";

export function happening(sight, { kind, seat, cards = [], other = null }) {
  const { tochoo_word: tochoo, loser_word: bhaabi } = sight.manner;
  const args = { tochoo, bhaabi, count: cards.length };
  if (cards.length) [args.card] = cards;
  if (kind === "asked" || kind === "took_hand") {
    if (other === sight.view.seat) return message(`${kind}.to_you`, { name: named(sight, seat) });
    args.other = named(sight, other);
  }
  return about(sight, seat, kind, args);
}

export function fateOfTrick(sight, trick) {
  if (trick.picked_up) return about(sight, trick.winner, "picked_up", { count: trick.plays.length });
  return about(sight, trick.winner, trick.tochoo ? "stalemate" : "won_trick");
}
