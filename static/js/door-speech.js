// Reads a room's door aloud, for someone who plays by built-in speech and has no screen reader.
import { hush, speak } from "./speech.js";

const voice = document.getElementById("announcer").dataset;
const words = document.getElementById("door-speech").dataset;
const sheet = document.querySelector("main .sheet");
const CONTROLS = "a, button, input, select, summary, label";
let isLeading = false;

const nameBox = () => sheet.querySelector("input[name=nickname]:not([type=hidden])");
const wayIn = () => sheet.querySelector(".row > .button.primary:not([name])");

function say(...lines) {
  hush();
  // One at a time: some voices stop partway through a long utterance.
  for (const line of lines.filter(Boolean)) speak(line, voice);
}

function readTheDoor() {
  const news = sheet.querySelectorAll("h1, :scope > p:not(.row, .hint), #invited-ear p, .field-errors");
  const next = nameBox() ? words.type : words.press.replace("{name}", wayIn()?.innerText ?? "");
  say(...[...news].map((line) => line.innerText), next);
}

/** So that a tap anywhere leaves them where they can type, or press Enter. */
function leadIn() {
  isLeading = true;
  (nameBox() ?? wayIn())?.focus();
  isLeading = false;
  readTheDoor();
}

// Most browsers are silent until the first tap or key, and iOS counts a tap on plain text only as a touch.
readTheDoor();
let hasMoved = false;
addEventListener("touchstart", () => (hasMoved = false), { passive: true });
addEventListener("touchmove", () => (hasMoved = true), { passive: true });
for (const type of ["touchend", "click"]) {
  addEventListener(type, (event) => {
    if (event.target.closest(CONTROLS) || (type === "touchend" && hasMoved)) return;
    // The click that follows a touch would take the focus away again.
    if (event.cancelable) event.preventDefault();
    leadIn();
  });
}
let hasPressed = false;
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  if (!hasPressed && !event.target.closest(CONTROLS)) {
    event.preventDefault();
    leadIn();
  }
  hasPressed = true;
});

document.addEventListener("focusin", ({ target }) => {
  if (isLeading || !target.matches(CONTROLS)) return;
  say(target.labels?.[0]?.innerText ?? target.innerText, target === nameBox() && (target.value || words.type));
});
sheet.addEventListener("input", ({ target, data }) => target === nameBox() && say(data ?? target.value));
addEventListener("pagehide", hush);
