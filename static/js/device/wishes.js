// Takes a page to the table on this device, with the game that it should deal.

const WISH = "offline-wish";
const TABLE = "/offline/table/";

/** The table that is saved: `kind` is "bots" or "lesson". */
export const addressOf = (kind) => (kind === "lesson" ? `${TABLE}?lesson` : TABLE);

/** `wish` is `{kind: "bots", choices}` or `{kind: "lesson", slug}`. It ends the game whose id is `givenUp`. */
export function goAndDeal(wish, givenUp = "") {
  sessionStorage.setItem(WISH, JSON.stringify({ ...wish, givenUp }));
  location.assign(addressOf(wish.kind));
}

/** Only once, so that a reload or Back deals nothing. */
export function takeWish() {
  const wish = JSON.parse(sessionStorage.getItem(WISH));
  sessionStorage.removeItem(WISH);
  return wish;
}
