// What every page does.
import "./device/arriving.js";
import "./device/keeping.js";
import { isFromKit, kept } from "./device/notes.js";
import "./disclosure.js";
import "./languages.js";
import { fetchPatiently } from "./patience.js";
import { hasSubmitted } from "./posts.js";
import { reloadIfOutdated } from "./version.js";

if (kept("push") && !isFromKit()) import("./notifications/upkeep.js").catch(() => {});

// Nobody is waiting for a part that refreshes itself.
document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  ctx.fetch = (address, options) => fetchPatiently(address, options, target.id === "live");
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

// Safari's Back restores even a page that is not to be stored, and its reader may have signed out.
const page = document.documentElement;
window.addEventListener("pagehide", ({ persisted }) => {
  if (persisted && ("known" in page.dataset || hasSubmitted())) page.hidden = true;
});
window.addEventListener("pageshow", () => page.hidden && location.reload());
