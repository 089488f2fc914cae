// Asks the site again and again, while the page is on show, until it answers.
import { isBusy } from "../patience.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5000;
const PATIENCE_MS = 15000;

async function answers(address) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(address, { method: "HEAD", credentials: "omit", signal: patience.signal }).catch(() => null);
  return response?.ok || isBusy(response);
}

/** `tell` hears each outcome. After an answer, it asks again only when the line or the reader comes back. */
export function keepTrying(address, tell) {
  let timer;
  let failures = 0;
  let latest = 0;

  async function tryNow() {
    clearTimeout(timer);
    if (document.hidden) return;
    const attempt = ++latest;
    const hasAnswered = await answers(address);
    if (attempt !== latest) return;
    failures = hasAnswered ? 0 : failures + 1;
    if (failures) timer = setTimeout(tryNow, Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS));
    tell(hasAnswered);
  }

  for (const type of ["online", "offline"]) addEventListener(type, tryNow);
  document.addEventListener("visibilitychange", tryNow);
  timer = setTimeout(tryNow, FIRST_WAIT_MS);
}
