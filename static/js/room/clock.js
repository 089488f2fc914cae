// Shows the turn clock. The server alone decides when time is up.
import { playSound } from "../sounds.js";
import { announceNext, volume } from "../table/announcer.js";
import { byId, isMyTurn, strings } from "../table/page.js";

const WARNING_MS = 5000;

const table = document.querySelector(".play");
let endsAt = null;
let turnMs = 0;
let warned = false;
let ticker;

const msLeft = () => Math.max(0, Math.min(endsAt - performance.now(), turnMs));

/** `clock` is [ms to the deadline, ms in a turn] as of `receivedAt`, or empty for none. */
export function setClock(clock, receivedAt) {
  const runs = clock.length > 0;
  endsAt = runs ? receivedAt + clock[0] : null;
  turnMs = clock[1];
  if (!runs || msLeft() > WARNING_MS) warned = false;
  clearInterval(ticker);
  if (runs) ticker = setInterval(tick, 100);
  tick();
}

export function secondsLeft() {
  return endsAt === null ? null : Math.ceil(msLeft() / 1000);
}

function tick() {
  const running = endsAt !== null;
  const urgent = running && msLeft() <= WARNING_MS;
  const seconds = String(secondsLeft() ?? "");
  if (byId("clock").textContent !== seconds) byId("clock").textContent = seconds;
  byId("seats").style.setProperty("--left", running ? msLeft() / turnMs : 1);
  table.toggleAttribute("data-urgent", urgent);
  if (urgent && !warned && isMyTurn()) {
    warned = true;
    announceNext(strings.warning);
    playSound("warning", volume);
  }
}
