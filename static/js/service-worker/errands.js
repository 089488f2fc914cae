// Fetches the kit when a page asks, and gives way to anyone who needs the line.
import { pathOf, renewKit, windows } from "./stocking.js";

// A page that is left says so before the next one has appeared.
const SETTLE_MS = 500;

let errand = null;
let ended = Promise.resolve();
let navigations = 0;

/** What has been fetched is kept for the next time. */
export function giveWay() {
  errand?.stop.abort();
  errand = null;
}

export async function whileNavigating(answer) {
  giveWay();
  navigations++;
  try {
    return await answer;
  } finally {
    navigations--;
  }
}

async function run(wish, asker, signal) {
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const isOtherRoom = (page) => page.id !== asker.id && page.visibilityState === "visible" && pathOf(page).startsWith("/r/");
  if (!signal.aborted && !navigations && !(await windows()).some(isOtherRoom)) await renewKit(wish, signal);
}

export function fetchKit(wish, asker) {
  if (errand?.language === wish.language) return ended;
  giveWay();
  const own = (errand = { language: wish.language, stop: new AbortController() });
  ended = ended
    .then(() => run(wish, asker, own.stop.signal))
    .catch((error) => own.stop.signal.aborted || console.warn("The kit for offline play was not fetched:", error))
    .then(() => errand === own && (errand = null));
  return ended;
}
