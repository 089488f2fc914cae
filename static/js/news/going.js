// Takes a browser to a table once, however many of its tabs hear of it and however often.
import { pause } from "../patience.js";
import { tryToFetch } from "./fetching.js";
import { watchLine } from "./hearing.js";

const KEY = "takenTo";
const REMEMBERED = 5;
const STUCK_MS = 15000;

let journey = null;
let lineFailures = 0;
watchLine((isUp) => (lineFailures += !isUp));

const taken = () => localStorage.getItem(KEY)?.split(" ") ?? [];
export const hasBeenTo = (path) => taken().includes(path);

export function noteArrivalAt(path) {
  if (!hasBeenTo(path)) localStorage.setItem(KEY, [path, ...taken()].slice(0, REMEMBERED).join(" "));
}

/** Leaving on a dead line would end on the browser's own error page, which hears nothing. */
async function waitForTheLine(isWanted) {
  for (let failures = 0; isWanted(); failures++) {
    if (await tryToFetch("/version", { failures })) return;
  }
}

// A link that its reader has followed is not cancelled either. The next page will hear the call.
let followedAt = -Infinity;
window.addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target.closest("a[href]:not([href^='#'], [download], [target])");
  if (link && !defaultPrevented) followedAt = performance.now();
});
window.addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) followedAt = performance.now();
});
window.addEventListener("pagehide", () => (journey = null));

export const isFollowingALink = () => performance.now() - followedAt < STUCK_MS;
export const isGoingToATable = () => journey !== null;

/** `isWanted` is asked again after each wait. A slow page is left to load, unless the line fails. */
export async function goOnce(path, isWanted, { isLineSure = false } = {}) {
  if (journey?.isWanted() || hasBeenTo(path)) return;
  const mine = (journey = { isWanted });
  const isOn = () => journey === mine && isWanted();
  if (!isLineSure) await waitForTheLine(isOn);
  const hasOtherTabGone = hasBeenTo(path);
  while (!hasOtherTabGone && isOn()) {
    noteArrivalAt(path);
    const failuresBefore = lineFailures;
    location.assign(path);
    do await pause(STUCK_MS);
    while (lineFailures === failuresBefore && isOn());
    await waitForTheLine(isOn);
  }
  if (journey === mine) journey = null;
}
