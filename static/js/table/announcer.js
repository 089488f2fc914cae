// Says things once and in order, through the live region or built-in speech.
import { onEachGesture } from "../gestures.js";
import { hush, primeSpeech, speak } from "../speech.js";

// Screen readers merge or drop additions that come closer together than this.
const GAP_MS = 220;
const KEPT_MS = 20000;
// Measured with eSpeak NG at Orca's own speed, which is about built-in speech's usual 120%.
const MS_A_LETTER = document.documentElement.lang === "en" ? 66 : 86;
const MS_A_LINE = 200;
const USUAL_SPEED = 120;
const KEY_LETTERS = 10;
// A swipe stops a screen reader too, and the page is not told.
const MOST_BEHIND_MS = 4000;

const region = document.getElementById("announcer");
const settings = region.dataset;
export const waiting = [];
let draining = false;
let saying = null;
let endsAt = 0;
let isReady = () => true;

export const volume = () => Number(settings.volume);
export const isSpeaking = () => draining;

export const changeVoice = (changes) => Object.assign(settings, changes);

export const isWanted = (detail) => detail <= Number(settings.detail);
export const msToSay = (text) => ((MS_A_LINE + text.length * MS_A_LETTER) * USUAL_SPEED) / settings.speed;
/** A guess at how long the voice still needs for what it has been given. */
export const msLeft = () => Math.max(0, endsAt - performance.now());

/** `edit` may change what is `waiting`, and returns whether to say the first of it now. */
export const editWith = (edit) => (isReady = edit);

/** For what a screen reader says of its own accord. */
export function allowFor(letters) {
  if (settings.speaker !== "built_in") takeTime(" ".repeat(letters));
}

function takeTime(text) {
  endsAt = performance.now() + Math.min(msLeft(), MOST_BEHIND_MS) + msToSay(text);
}

// A key or a tap stops a screen reader, which then names the key.
onEachGesture(() => {
  if (!saying) endsAt = 0;
  allowFor(KEY_LETTERS);
});
onEachGesture((event) => settings.speaker === "reader" || primeSpeech(event));

/** `detail` is 1 for what everyone hears, up to 3 for every card. */
export function announce(text, detail = 1, notes = {}) {
  if (!isWanted(detail)) return;
  waiting.push({ text, detail, ...notes });
  drain();
}

/** For an answer or a warning, which is no use late. Nothing that is waiting is lost. */
export function announceNext(text) {
  cutShort();
  waiting.unshift({ text, isAnswer: true });
  drain();
}

/** Stops built-in speech. A move that is cut short is said again; an answer is not. */
export function cutShort() {
  if (!saying) return;
  if (!saying.isAnswer) waiting.unshift({ ...saying, again: true });
  saying = null;
  hush();
}

/** For a replay, where a new step makes whatever is still waiting out of date. */
export function forgetWaiting() {
  waiting.length = 0;
  if (saying) hush();
}

async function drain() {
  if (draining) return;
  draining = true;
  // Lets a move of the focus be spoken first; it would cut an announcement short.
  await pause(60);
  while (waiting.length) {
    if ((waiting[0].isAnswer || isReady()) && waiting.length) await say(waiting.shift());
    else await pause(40);
  }
  draining = false;
}

async function say(item) {
  takeTime(item.text);
  if (settings.speaker !== "built_in" && !item.again) toScreenReader(item.text);
  if (settings.speaker !== "reader") {
    saying = item;
    const spoken = await speak(item.text, settings);
    saying = null;
    if (spoken && settings.speaker === "built_in") endsAt = 0;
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
