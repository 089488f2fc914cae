// Says things once and in order, through the live region or built-in speech.
import { onEachGesture } from "../gestures.js";
import { hush, primeSpeech, speak } from "../speech.js";

// Screen readers merge or drop additions that come closer together than this.
const GAP_MS = 220;
const KEPT_MS = 20000;

const region = document.getElementById("announcer");
const settings = region.dataset;
const queue = [];
let draining = false;
let saying = null;

export const volume = () => Number(settings.volume);
export const isSpeaking = () => draining;

export const changeVoice = (changes) => Object.assign(settings, changes);

onEachGesture((event) => settings.speaker === "reader" || primeSpeech(event));

/** `detail` is 1 for what everyone hears, up to 3 for every card. */
export function announce(text, detail = 1) {
  if (detail > Number(settings.detail)) return;
  queue.push({ text });
  drain();
}

/** For an answer or a warning, which is no use late. Nothing that is waiting is lost. */
export function announceNext(text) {
  if (saying) {
    // A move that is cut short is said again; an earlier answer is simply replaced.
    if (!saying.isAnswer) queue.unshift({ ...saying, again: true });
    saying = null;
    hush();
  }
  queue.unshift({ text, isAnswer: true });
  drain();
}

/** For a replay, where a new step makes whatever is still waiting out of date. */
export function forgetWaiting() {
  queue.length = 0;
  if (saying) hush();
}

async function drain() {
  if (draining) return;
  draining = true;
  // Lets a move of the focus be spoken first; it would cut an announcement short.
  await pause(60);
  while (queue.length) await say(queue.shift());
  draining = false;
}

async function say(item) {
  if (settings.speaker !== "built_in" && !item.again) toScreenReader(item.text);
  if (settings.speaker !== "reader") {
    saying = item;
    const spoken = await speak(item.text, settings);
    saying = null;
    if (spoken) return;
  }
  // A device that cannot speak still has its live region.
  if (settings.speaker === "built_in") toScreenReader(item.text);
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
