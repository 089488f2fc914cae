// Shows the turn clock and then the reserve. The server alone decides when time is up.
import { playSound } from "../sounds.js";
import { announce, announceNext, volume } from "../table/announcer.js";
import { byId, isMyTurn, room, strings } from "../table/page.js";

const WARNING_MS = 5000;
const KEY_MOMENTS = 2;

const seconds = (ms) => Math.ceil(ms / 1000);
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
  const { ms, inReserve } = reading();
  if (inReserve) return reserveInWords(ms);
  const reserve = clock.reserve ? ` ${withSeconds(strings.inReserve, clock.reserve)}` : "";
  return withSeconds(strings.secondsLeft, ms) + reserve;
}

/** What is left of the turn or, after that, of the reserve. */
function reading() {
  const left = Math.max(0, clock.left - (performance.now() - setAt));
  const inReserve = clock.reserve > 0 && left <= clock.reserve;
  const ms = inReserve ? left : Math.min(left - clock.reserve, clock.turn);
  return { ms, inReserve, share: ms / (inReserve ? clock.reserve : clock.turn), urgent: left <= WARNING_MS };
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
  const { ms, inReserve = false, share = 1, urgent = false } = clock.turn ? reading() : {};
  const shown = clock.turn ? String(seconds(ms)) : "";
  const isDue = performance.now() - setAt >= clock.patience;
  if (byId("clock").textContent !== shown) byId("clock").textContent = shown;
  byId("seats").style.setProperty("--left", share);
  room.toggleAttribute("data-reserve", inReserve);
  room.toggleAttribute("data-urgent", urgent);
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
