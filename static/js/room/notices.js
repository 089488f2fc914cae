// Refusals and notices: written inline, near what caused them, and spoken.
import { announce, announceNext } from "./announcer.js";
import { byId, isShown } from "./page.js";

const REFUSAL_MS = 5000;

let lastUsed = null;
let timer;
for (const type of ["click", "submit"]) {
  document.addEventListener(type, ({ target }) => (lastUsed = target.closest("section:has(.refusal)")), true);
}

export function showReply(text) {
  clearReply();
  const slot = (isShown(lastUsed) ? lastUsed : byId("turn-bar")).querySelector(".refusal");
  slot.textContent = text;
  timer = setTimeout(clearReply, REFUSAL_MS);
  announceNext(text);
}

export function clearReply() {
  clearTimeout(timer);
  for (const slot of document.querySelectorAll(".refusal")) slot.textContent = "";
}

export function showNotice(text) {
  const notice = byId("notice");
  notice.firstElementChild.textContent = text;
  notice.hidden = false;
  announce(text);
}

export function dismissNotice() {
  byId("notice").hidden = true;
}
