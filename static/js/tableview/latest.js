// What has just happened, for writing beside the cards. Ordinary cards speak for themselves.
import { happening } from "./happenings.js";

const MOST_SENTENCES = 3;
const NOT_TO_BE_SEEN = ["got_away", "drew", "refused", "took_hand", "declined", "offer_lapsed", "dropped"];

/** `stays` if it happened to the reader, and is on show until their next move. */
export function latestOf(sight, steps) {
  const news = steps.flat().filter(({ kind }) => NOT_TO_BE_SEEN.includes(kind));
  if (sight.view.outcome || !news.length) return null;
  const mine = news.filter((event) => concernsTheReader(sight.view, event));
  return {
    says: (mine.length ? mine : news).slice(-MOST_SENTENCES).map((event) => happening(sight, event)),
    stays: mine.some(({ kind }) => kind !== "got_away"),
  };
}

function concernsTheReader(view, { kind, seat, other }) {
  const isOfTheLastTwo = kind === "declined" || kind === "offer_lapsed";
  return kind !== "drew" && ([seat, other].includes(view.seat) || (isOfTheLastTwo && view.is_playing));
}
