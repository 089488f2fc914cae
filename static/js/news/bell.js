// Keeps the masthead's count of notifications, and says when it has gone up.
import { announce } from "../table/announcer.js";
import { listen } from "./hearing.js";

const bell = document.getElementById("bell");

function show(state) {
  if (!state) return;
  // A banner, or the page itself, may be telling of the same thing in full.
  const isToldAlready = document.querySelector("#call:not([hidden]), #told");
  if (state.unread > Number(bell.dataset.unread) && !isToldAlready) announce(state.label);
  bell.dataset.unread = state.unread;
  bell.setAttribute("aria-label", state.label);
}

if (bell) listen("bell", show, { isWanted: () => !document.hidden, isReason: () => "expected" in bell.dataset });
