// What this page listens for. A state may be heard twice, so acting on one must be safe to repeat.
import { share } from "./tabs.js";

const listeners = new Set();
const lineWatchers = [];
let isGone = false;

function deliver(news) {
  if ("isUp" in news) for (const watcher of lineWatchers) watcher(news.isUp);
  for (const { subject, onState } of [...listeners]) {
    if (subject === news.subject) onState(news.state, news.within);
  }
}

/** Call it when what a listener's `isWanted` or `isReason` would say has changed. */
export function reconsider() {
  const wanted = [...listeners].filter(({ isWanted }) => !isGone && isWanted());
  const hasReason = wanted.some(({ isReason }) => isReason());
  share(hasReason ? wanted.map(({ subject }) => subject) : [], deliver);
}

/**
 * `onState` gets the present state, which is null for someone who may not hear it, and the
 * milliseconds over which the pages that heard it should spread their requests.
 * A subject that is not a reason to open the socket is heard only while another is.
 */
export function listen(subject, onState, { isWanted = () => true, isReason = () => true } = {}) {
  listeners.add({ subject, onState, isWanted, isReason });
  queueMicrotask(reconsider);
}

export const watchLine = (watcher) => lineWatchers.push(watcher);

document.addEventListener("visibilitychange", reconsider);
for (const type of ["pagehide", "pageshow"]) {
  window.addEventListener(type, () => {
    isGone = type === "pagehide";
    reconsider();
  });
}
