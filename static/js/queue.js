// The ranked queue's page: speaks each change, and calls for attention when a table is ready.
import { playSound } from "./sounds.js";
import { announce, announceNext, volume } from "./table/announcer.js";

const queue = document.getElementById("queue");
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

new MutationObserver(tellChange).observe(queue, { childList: true, characterData: true, subtree: true });
tellChange();

const refusal = document.getElementById("refusal");
queue.addEventListener("click", () => (refusal.textContent = ""));

function sayUnreachable({ detail }) {
  const { unreachable } = refusal.dataset;
  // A poll that a button's request has overtaken is no failure.
  if (detail.error?.name === "AbortError" || refusal.textContent === unreachable) return;
  announceNext((refusal.textContent = unreachable));
}

queue.addEventListener("htmx:error", sayUnreachable);
queue.addEventListener("htmx:response:error", sayUnreachable);
queue.addEventListener("htmx:after:request", ({ detail }) => {
  if (detail.ctx.response.raw.ok && refusal.textContent === refusal.dataset.unreachable) refusal.textContent = "";
});
document.addEventListener("refused", ({ detail }) => announceNext((refusal.textContent = detail.text)));

// A poll would undo the goodbye. If the page is still here after this long, its reader has stayed.
const LEAVING_MS = 4000;
let leftAt = -Infinity;
new Worker(queue.dataset.ticker).onmessage = () => {
  if (performance.now() - leftAt > LEAVING_MS) queue.dispatchEvent(new Event("tick"));
};

function sayGoodbye() {
  leftAt = performance.now();
  const { name, value } = document.querySelector("[name=csrfmiddlewaretoken]");
  navigator.sendBeacon(queue.dataset.away, new URLSearchParams({ [name]: value }));
}

// Under a service worker Chromium loses a beacon sent at pagehide, and iOS has no beforeunload.
// A page that is merely hidden stays in the queue, as it can still call its reader to a table.
window.addEventListener("beforeunload", sayGoodbye);
window.addEventListener("pagehide", sayGoodbye);
