// A puzzle's page: its hand, its read-outs, and built-in speech for those who play by ear.
import { onEachGesture } from "../gestures.js";
import { canSpeak, hush } from "../speech.js";
import { announce, announceNext, changeVoice, forgetWaiting } from "../table/announcer.js";
import { listenToCommands, readOut } from "../table/commands.js";
import { linesIn } from "../table/lines.js";
import { byId } from "../table/page.js";
import { goToCards, listenToHand } from "./hand.js";
import { wholePuzzle } from "./reading.js";

const CONTROLS = "a, button";
const ALOUD = "puzzles-aloud";
const voice = byId("announcer").dataset;
const isByEar = () => voice.speaker !== "reader";
const latest = () => (byId("outcome") ? linesIn(byId("outcome")) : wholePuzzle());

function say(lines) {
  forgetWaiting();
  for (const line of lines) announce(line);
}

// Whatever is asked for next makes the rest of a long reading out of date.
onEachGesture(({ type, key }) => type !== "touchend" && key !== "Shift" && forgetWaiting());
listenToHand();
listenToCommands({
  puzzle: () => say(wholePuzzle()),
  hand: () => readOut(byId("hand").dataset.words),
  known: () => say(linesIn(byId("known"))),
  outcome: () => say(latest()),
  cards: goToCards,
});
byId("another-go")?.addEventListener("click", (event) => {
  event.preventDefault();
  goToCards();
});

/** For this tab alone, so that a visitor needs no settings to hear a puzzle. */
function setAloud(isOn) {
  byId("aloud").setAttribute("aria-pressed", isOn);
  byId("choice").toggleAttribute("data-confirm", isOn || confirms);
  changeVoice({ speaker: isOn ? "built_in" : "reader" });
}

function remembered(value) {
  try {
    if (value !== undefined) sessionStorage.setItem(ALOUD, value);
    return sessionStorage.getItem(ALOUD);
  } catch {
    return null; // Storage is turned off.
  }
}

const confirms = "confirm" in byId("choice").dataset;
if (byId("aloud") && canSpeak) {
  byId("aloud").hidden = false;
  setAloud(remembered() === "true");
  byId("aloud").addEventListener("click", () => {
    setAloud(!isByEar());
    remembered(isByEar());
    if (isByEar()) say(latest());
  });
}

// With a screen reader running, only built-in speech may name what has the focus.
document.addEventListener("focusin", ({ target }) => {
  if (voice.speaker !== "built_in" || !target.matches(CONTROLS) || !target.matches(":focus-visible")) return;
  const refusal = target.matches("#hand [aria-disabled]") ? byId("hand").dataset.whyNot : "";
  announceNext(`${target.getAttribute("aria-label") ?? target.innerText} ${refusal}`);
});

// Most browsers are silent until the first tap or key, and iOS counts a tap on plain text only as a touch.
let hasMoved = false;
addEventListener("touchstart", () => (hasMoved = false), { passive: true });
addEventListener("touchmove", () => (hasMoved = true), { passive: true });
for (const type of ["touchend", "click"]) {
  addEventListener(type, (event) => {
    if (!isByEar() || event.target.closest(CONTROLS) || (type === "touchend" && hasMoved)) return;
    if (event.cancelable) event.preventDefault();
    say(latest());
  });
}
addEventListener("pagehide", hush);
if (isByEar()) say(latest());
