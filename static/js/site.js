// What every page does.
import "./disclosure.js";
import { reloadIfOutdated } from "./version.js";

navigator.serviceWorker?.register("/service-worker.js").catch(() => {
  // Private windows refuse it; the site then simply has no offline page.
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reloadIfOutdated();
});

// A list that refreshes itself may lose the link that had the focus.
for (const list of document.querySelectorAll("[data-focus-fallback]")) {
  let hadFocus = false;
  list.addEventListener("htmx:before:swap", () => {
    hadFocus = list.contains(document.activeElement);
  });
  list.addEventListener("htmx:after:swap", () => {
    if (hadFocus && document.activeElement === document.body) {
      document.getElementById(list.dataset.focusFallback).focus();
    }
  });
}
