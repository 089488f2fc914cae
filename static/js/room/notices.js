// Refusals, which are written near what caused them and spoken, and notices, which lie on the felt.
import { announceNext } from "../table/announcer.js";
import { byId, isShown } from "../table/page.js";

const REFUSAL_MS = 5000;
const READING_MS_A_LETTER = 80;

let lastUsed = null;
let offlinePerson = null;
let timer;
for (const type of ["click", "submit"]) {
  document.addEventListener(type, ({ target }) => (lastUsed = target.closest(".drawer")), true);
}

export function showReply(text, { isAdvice = false } = {}) {
  clearReply();
  const slot = (isShown(lastUsed) && lastUsed.querySelector(".refusal")) || byId("turn-bar").querySelector(".refusal");
  slot.textContent = text;
  slot.classList.toggle("advice", isAdvice);
  const toRead = READING_MS_A_LETTER * slot.textContent.length;
  timer = setTimeout(clearReply, Math.max(REFUSAL_MS, toRead));
  announceNext(text);
}

export function clearReply() {
  clearTimeout(timer);
  for (const slot of document.querySelectorAll(".refusal")) slot.textContent = "";
}

export function showNotice(text, about) {
  offlinePerson = about && `person-${about}`;
  const notice = byId("notice");
  notice.firstElementChild.textContent = text;
  notice.hidden = false;
}

/** "Sana has gone offline" goes once she is back or has been removed. */
export function dropOutdatedNotice() {
  if (offlinePerson && !byId(offlinePerson)?.classList.contains("offline")) dismissNotice();
}

export function dismissNotice() {
  byId("notice").hidden = true;
}
