// What every page does.
import "./disclosure.js";
import { reloadIfOutdated } from "./version.js";

navigator.serviceWorker?.register("/service-worker.js").catch(() => {
  // Private windows refuse it; the site then simply has no offline page.
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reloadIfOutdated();
});

// A part that refreshes itself may lose the element that had the focus.
for (const part of document.querySelectorAll("[data-focus-fallback]")) {
  let focused = null;
  document.addEventListener("focusin", ({ target }) => (focused = part.contains(target) ? target : null));
  new MutationObserver(() => {
    const lost = focused && !focused.isConnected && document.activeElement === document.body;
    if (lost) document.getElementById(part.dataset.focusFallback).focus();
  }).observe(part, { childList: true, subtree: true });
}

// A double tap on a slow connection would otherwise make two guests, rooms or accounts.
const RESUBMIT_MS = 8000;
let submittedAt = -Infinity;
window.addEventListener("pageshow", () => (submittedAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - submittedAt < RESUBMIT_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});
