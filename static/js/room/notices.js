// Refusals, which are written near what caused them and spoken, and notices, which lie over the bar.
import { announceNext } from "../table/announcer.js";
import { byId, isShown } from "../table/page.js";

const LEAST_MS = 5000;
const READING_MS_A_LETTER = 80;

const msToRead = (text) => Math.max(LEAST_MS, READING_MS_A_LETTER * text.length);

let lastUsed = null;
let offlinePerson = null;
let timer;
let noticeTimer;
for (const type of ["click", "submit"]) {
  document.addEventListener(type, ({ target }) => (lastUsed = target.closest(".drawer")), true);
}

export function showReply(text, { isAdvice = false } = {}) {
  clearReply();
  const slot = (isShown(lastUsed) && lastUsed.querySelector(".refusal")) || byId("turn-bar").querySelector(".refusal");
  const height = byId("turn-bar").offsetHeight;
  slot.textContent = text;
  slot.classList.toggle("advice", isAdvice);
  slot.classList.remove("long");
  slot.classList.toggle("long", byId("turn-bar").offsetHeight > height);
  timer = setTimeout(clearReply, msToRead(text));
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
  // It covers the bar, so it goes by itself. Whatever stays true is also under People.
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.contains(document.activeElement) || dismissNotice(), 2 * msToRead(text));
}

/** "Sana has gone offline" goes once she is back or has been removed. */
export function dropOutdatedNotice() {
  if (offlinePerson && !byId(offlinePerson)?.classList.contains("offline")) dismissNotice();
}

export function dismissNotice() {
  byId("notice").hidden = true;
}
