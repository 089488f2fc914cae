// The ranked queue's page: speaks each change, and calls for attention when a table is ready.
import { follow } from "./news/following.js";
import { goOnce } from "./news/going.js";
import { listen, reconsider, watchLine } from "./news/hearing.js";
import { playSound } from "./sounds.js";
import { announce, announceNext, volume } from "./table/announcer.js";

const queue = document.getElementById("queue");
const status = document.getElementById("queue-status");
const plainTitle = document.title;
let said = [];

function tellChange() {
  const lines = [...queue.querySelectorAll("[data-announce]")].map((line) => line.innerText.trim());
  const news = lines.filter((line) => !said.includes(line));
  said = lines;
  if (!news.length) return;
  announce(news.join(" "));
  const confirm = document.getElementById("confirm");
  document.title = confirm ? `● ${confirm.textContent} · ${plainTitle}` : plainTitle;
  if (!confirm) return;
  // It has a deadline, so it takes the focus if that was only resting on the heading or the page.
  if (document.activeElement.matches("body, #queue-heading")) confirm.focus();
  playSound("turn", volume);
  if ("vibrate" in queue.dataset && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

let countdown;
function countDown() {
  clearInterval(countdown);
  const line = document.getElementById("progress");
  if (!line) return;
  const endsAt = Date.now() + 1000 * line.dataset.seconds;
  const secondsLeft = () => Math.max(0, Math.round((endsAt - Date.now()) / 1000));
  countdown = setInterval(() => (line.textContent = line.dataset.text.replace("{seconds}", secondsLeft())), 1000);
}

const tablePath = () => document.getElementById("to-table")?.pathname;

function takeIn() {
  tellChange();
  countDown();
  const path = tablePath();
  if (path) goOnce(path, () => tablePath() === path, { isLineSure: true });
}

const refusal = document.getElementById("refusal");
const { unreachable } = refusal.dataset;
queue.addEventListener("click", () => (refusal.textContent = ""));
document.addEventListener("refused", ({ detail }) => announceNext((refusal.textContent = detail.text)));

function onFailure() {
  if (refusal.textContent !== unreachable) announceNext((refusal.textContent = unreachable));
}

function onReached() {
  if (refusal.textContent === unreachable) refusal.textContent = "";
}

// Listening would undo the goodbye. If the page is still here after this long, its reader has stayed.
const LEAVING_MS = 4000;
let isLeaving = false;
let stayed;

// Listening is what keeps its reader in the queue, so a page that is merely hidden goes on.
const refresh = follow(status, "queue", { isWanted: () => !isLeaving, onReached, onFailure });

// A table has a deadline, so those whom it concerns do not wait their turn in a crowd.
let called = "[]";
listen("calls", (state) => {
  const now = JSON.stringify(state?.calls ?? []);
  if (now !== called) refresh();
  called = now;
}, { isReason: () => false });

// One failure is only a socket being renewed.
let lineFailures = 0;
watchLine((isUp) => {
  lineFailures = isUp ? 0 : lineFailures + 1;
  if (isUp) onReached();
  else if (lineFailures > 1) onFailure();
});

// Only the latest button's request counts: it cancels any before it.
let latestTap;
queue.addEventListener("htmx:before:request", ({ detail }) => (latestTap = detail.ctx));
queue.addEventListener("htmx:response:error", onFailure);
queue.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx !== latestTap) return;
  onFailure();
  refresh();
});

document.addEventListener("htmx:after:swap", takeIn);
takeIn();

// The practice table goes on listening for them.
let practisedAt = -Infinity;
document.getElementById("practice").addEventListener("submit", () => (practisedAt = performance.now()));

function sayGoodbye() {
  if (performance.now() - practisedAt < 2 * LEAVING_MS) return;
  isLeaving = true;
  reconsider();
  clearTimeout(stayed);
  stayed = setTimeout(() => {
    isLeaving = false;
    reconsider();
  }, LEAVING_MS);
  const { name, value } = document.querySelector("[name=csrfmiddlewaretoken]");
  navigator.sendBeacon(queue.dataset.away, new URLSearchParams({ [name]: value }));
}

// Under a service worker Chromium loses a beacon sent at pagehide, and iOS has no beforeunload.
window.addEventListener("beforeunload", sayGoodbye);
window.addEventListener("pagehide", sayGoodbye);
