// Says things once and in order, through the live region or built-in speech.
import { hush, speak } from "../speech.js";

// Screen readers merge or drop additions that come closer together than this.
const GAP_MS = 220;
const KEPT_MS = 20000;

const region = document.getElementById("announcer");
const settings = region.dataset;
const queue = [];
let draining = false;

export const volume = Number(settings.volume);

/** `detail` is 1 for what everyone hears, up to 3 for every card. */
export function announce(text, detail = 1) {
  if (detail > Number(settings.detail)) return;
  queue.push(text);
  drain();
}

/** For an answer or a warning, which is no use late. Nothing that is waiting is lost. */
export function announceNext(text) {
  queue.unshift(text);
  if (settings.speaker !== "reader") hush();
  drain();
}

async function drain() {
  if (draining) return;
  draining = true;
  // Lets a move of the focus be spoken first; it would cut an announcement short.
  await pause(60);
  while (queue.length) await say(queue.shift());
  draining = false;
}

async function say(text) {
  if (settings.speaker !== "built_in") toScreenReader(text);
  const spoken = settings.speaker !== "reader" && (await speak(text, settings));
  if (spoken) return;
  if (settings.speaker === "built_in") toScreenReader(text);
  await pause(GAP_MS);
}

// A new element each time, so that the same words twice are spoken twice.
function toScreenReader(text) {
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
