// Shows the turn clock and then the reserve. The server alone decides when time is up.
import { playSound } from "../sounds.js";
import { announce, announceNext, volume } from "../table/announcer.js";
import { readClock, seconds, showClock } from "../table/dial.js";
import { byId, isMyTurn, room, strings } from "../table/page.js";

const KEY_MOMENTS = 2;

const withSeconds = (text, ms) => text.replace("{seconds}", seconds(ms));
const held = new Set();
let clock = {};
let setAt = 0;
let ticker;

/** `latest` is a `Clock` of games/live/clocks.py, as of `receivedAt`. */
export function setClock(latest, receivedAt) {
  clock = latest;
  setAt = receivedAt;
  room.toggleAttribute("data-timed", Boolean(clock.turn));
  clearInterval(ticker);
  if (clock.turn || clock.patience) ticker = setInterval(tick, 100);
  tick();
  if (begins("nudged", byId("nudged"))) alarm();
}

export function clockInWords() {
  if (!clock.turn) return strings.noClock;
  const { ms, inReserve } = readClock(clock, setAt);
  if (inReserve) return reserveInWords(ms);
  const reserve = clock.reserve ? ` ${withSeconds(strings.inReserve, clock.reserve)}` : "";
  return withSeconds(strings.secondsLeft, ms) + reserve;
}

function reserveInWords(ms) {
  if (isMyTurn()) return withSeconds(strings.myReserve, ms);
  const name = byId(`seat-${byId("status").dataset.turn}`).querySelector("bdi").textContent;
  return withSeconds(strings.theirReserve, ms).replace("{name}", () => name);
}

/** True once each time that `holds` becomes true. */
function begins(name, holds) {
  const isNew = holds && !held.has(name);
  held[holds ? "add" : "delete"](name);
  return isNew;
}

function alarm() {
  playSound("warning", volume);
  if ("vibrate" in room.dataset && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
}

function tick() {
  const { ms, inReserve, urgent } = showClock(clock.turn ? readClock(clock, setAt) : null);
  const isDue = performance.now() - setAt >= clock.patience;
  room.toggleAttribute("data-due", isDue);

  if (begins("reserve", inReserve) && !urgent) {
    if (isMyTurn()) {
      announceNext(reserveInWords(ms));
      alarm();
    } else announce(reserveInWords(ms), KEY_MOMENTS);
  }
  // A phone that wakes after the time is up has no seconds left to be warned of.
  if (begins("urgent", urgent) && ms > 0 && isMyTurn()) {
    announceNext(strings.warning);
    playSound("warning", volume);
  }
  const offer = document.querySelector("[data-when-due]");
  if (begins("due", isDue) && offer) announce(offer.dataset.whenDue);
}

// Any card takes the seat back, even one that cannot be played now.
byId("hand").addEventListener("click", () => byId("take-back")?.click(), true);
