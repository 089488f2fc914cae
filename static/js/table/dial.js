// The turn clock, as it is read and shown.
import { byId, room } from "./page.js";

const WARNING_MS = 5000;
// Each step of the ring repaints the felt.
const STEP_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1000 : 200;

export const seconds = (ms) => Math.ceil(ms / 1000);

/** What is left of the turn or, after that, of the reserve. `clock` is as of `setAt`. */
export function readClock(clock, setAt) {
  const left = Math.max(0, clock.left - (performance.now() - setAt));
  const inReserve = clock.reserve > 0 && left <= clock.reserve;
  const ms = inReserve ? left : Math.min(left - clock.reserve, clock.turn);
  const share = (Math.ceil(ms / STEP_MS) * STEP_MS) / (inReserve ? clock.reserve : clock.turn);
  return { ms, inReserve, share, urgent: left <= WARNING_MS };
}

/** With no `reading`, no clock runs. Returns what it has shown. */
export function showClock(reading) {
  const { ms, inReserve = false, share = 1, urgent = false } = reading ?? {};
  const shown = reading ? String(seconds(ms)) : "";
  if (byId("clock").textContent !== shown) byId("clock").textContent = shown;
  byId("seats").style.setProperty("--left", share);
  room.toggleAttribute("data-reserve", inReserve);
  room.toggleAttribute("data-urgent", urgent);
  return { ms, inReserve, urgent };
}
