// Requests that give up, on a line whose connections may have died without a word.
import { isBusy, pause, pauseAsAsked } from "../patience.js";

const FIRST_PATIENCE_MS = 3000;
const LONGEST_PATIENCE_MS = 20000;
const CONNECTIONS_TO_A_HOST = 6;

async function fetchWithin(ms, url, headers) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ms);
  try {
    const response = await fetch(url, { headers, signal: giveUp.signal, cache: "no-store" });
    return { response, text: await response.text() };
  } catch {
    return { wasUnanswered: giveUp.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}

/** The browser would hand its other dead connections to the next requests. A busy site answers the first probe. */
async function dropDeadConnections() {
  const probe = () => fetchWithin(FIRST_PATIENCE_MS, "/version");
  if ((await probe()).wasUnanswered) await Promise.all(Array.from({ length: CONNECTIONS_TO_A_HOST - 2 }, probe));
}

/** Gives `{response, text}`, or null after a wait that suits the number of `failures` before it. */
export async function tryToFetch(url, { headers, failures, onFailure }) {
  const patience = Math.min(FIRST_PATIENCE_MS * 2 ** failures, LONGEST_PATIENCE_MS);
  const answer = await fetchWithin(patience, url, headers);
  const { status } = answer.response ?? {};
  if (status < 500 && status !== 429) return answer;
  if (isBusy(answer.response)) return pauseAsAsked(answer.response).then(() => null);
  onFailure?.();
  if (answer.wasUnanswered && !failures) await dropDeadConnections();
  await pause(Math.min(500 * 2 ** failures, 5000) * (0.5 + Math.random()));
  return null;
}
