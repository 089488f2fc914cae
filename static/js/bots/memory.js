// What an attentive player remembers of the public history, as in games/bots/memory.py.

import { ACE_OF_SPADES, PACK, SPADES, rankOf, suitOf } from "../engine/cards.js";

/** A seat holds its `known` cards and some `unseen` ones, but none unseen in its `voids` or of a rank above its ceiling. */
export function recall({ view, history }) {
  const each = (value) => Array(view.players).fill(value);
  const known = each([]);
  let voids = each([]);
  let ceilings = each(rankOf(ACE_OF_SPADES));
  const seen = new Set(view.hand);
  let led;
  for (const { kind, seat, cards, other } of history) {
    if (kind === "led" || kind === "played" || kind === "tochoo") {
      const [card] = cards;
      if (kind === "led") led = suitOf(card);
      else if (suitOf(card) !== led) {
        // Under Hide Ace, a spade comes before the suit led and so shows no void.
        const lacking = kind === "tochoo" ? led : SPADES;
        if (lacking !== suitOf(card) && !voids[seat].includes(lacking)) voids[seat] = [...voids[seat], lacking];
        if (kind === "played" && view.rules.first_discard === "highest") ceilings[seat] = rankOf(card);
      }
      known[seat] = known[seat].filter((held) => held !== card);
      seen.add(card);
    } else if (kind === "picked_up") {
      known[seat] = [...known[seat], ...cards];
    } else if (kind === "took_hand") {
      known[seat] = [...known[seat], ...known[other]];
      voids[seat] = voids[seat].filter((suit) => voids[other].includes(suit));
      ceilings[seat] = Math.max(ceilings[seat], ceilings[other]);
      known[other] = [];
    } else if (kind === "dropped") {
      const stillVoid = voids[seat].filter((suit) => !known[seat].some((card) => suitOf(card) === suit));
      voids = voids.map((suits) => suits.filter((suit) => stillVoid.includes(suit)));
      const highest = Math.max(ceilings[seat], ...known[seat].map(rankOf));
      ceilings = ceilings.map((ceiling) => Math.max(ceiling, highest));
      for (const card of known[seat]) if (!view.hand.includes(card)) seen.delete(card);
      known[seat] = [];
    }
  }
  return { known, voids, ceilings, unseen: PACK.filter((card) => !seen.has(card)) };
}
