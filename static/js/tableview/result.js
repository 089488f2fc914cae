// Who lost a finished game and why, addressed to the reader.
import { whoseTurn } from "./prompt.js";
import { fateOf, labelOfFate, shortName } from "./seats.js";
import { about, message, named } from "./sight.js";

export function resultOf(sight) {
  const { outcome, away } = sight.view;
  const placing = (seat) => ({
    sitter: named(sight, seat),
    short_name: shortName(sight.sitters[seat].name),
    fate_label: labelOfFate(sight, fateOf(sight, seat)),
    lost: !away.includes(seat),
  });
  return outcome && { headline: whoseTurn(sight), verdict: verdict(sight), order: outcome.order.map(placing) };
}

/** The reader's own fate, and then each loser's. Empty until the game is over. */
export function verdict(sight) {
  const { outcome, dropped, away, seat: me } = sight.view;
  if (!outcome) return [];
  const losers = [outcome.bhaabi, ...dropped].sort((one, other) => (other === me) - (one === me));
  const escape = away.includes(me) ? [message("result.you_got_away")] : [];
  const winner = lastWinnerWhereNobodyDraws(sight.view);
  if (winner !== null && winner !== outcome.bhaabi) escape.push(about(sight, winner, "result.no_draw"));
  return [...escape, ...losers.map((seat) => lossOf(sight, seat))];
}

function lossOf(sight, seat) {
  const { view, manner, drops } = sight;
  if (seat === lastWinnerWhereNobodyDraws(view)) return about(sight, seat, "loss.highest");
  const ending = seat === view.outcome.bhaabi ? view.outcome.ending : "drop";
  return about(sight, seat, `loss.${drops[seat] ?? ending}`, { tochoo: manner.tochoo_word });
}

function lastWinnerWhereNobodyDraws({ rules, outcome, last_trick: last }) {
  return rules.power === "never" && outcome.ending === "last_in" && last && !last.picked_up ? last.winner : null;
}
