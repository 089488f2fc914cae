// A bot's move for a table that is waiting. If its search is late or dies, `steady` moves.

import { DEFAULT_LEVEL, POLICIES, chooseMove } from "./choosing.js";

const PATIENCE_MS = 3000;
// As a new service worker takes over, Chromium may fail what is being fetched, or never answer it.
const MOST_STARTS = 3;

/**
 * Gives `think(level, knowledge, {onFallback})`, which promises a move. `onFallback(reason)` is called first if
 * `steady` had to move instead. The worker starts when it is first needed, and again after it has failed.
 */
export function openThinker(workerAddress, { patience = PATIENCE_MS } = {}) {
  let worker = null;
  let queue = Promise.resolve();

  function dismiss() {
    worker?.terminate();
    worker = null;
  }

  function search(level, knowledge) {
    const workers = globalThis.navigator?.serviceWorker;
    let starts = 1;
    let timer, startAgain;
    return new Promise((resolve, reject) => {
      function ask() {
        worker ??= new Worker(workerAddress, { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = worker.onmessageerror = (event) => {
          event.preventDefault();
          if (event.message || starts >= MOST_STARTS) reject(new Error(event.message ?? "the search did not start"));
          else startAgain();
        };
        worker.postMessage({ level, knowledge });
      }
      startAgain = () => {
        starts++;
        dismiss();
        ask();
      };
      workers?.addEventListener("controllerchange", startAgain);
      // Counted in short steps, so that the time for which a phone sleeps is not held against the worker.
      let steps = 10;
      timer = setInterval(() => --steps || reject(new Error("the search took too long")), patience / steps);
      ask();
    }).finally(() => {
      clearInterval(timer);
      workers?.removeEventListener("controllerchange", startAgain);
    });
  }

  return async function think(level, knowledge, { onFallback } = {}) {
    if (level in POLICIES) return chooseMove(level, knowledge);
    const answer = queue
      .then(() => search(level, knowledge))
      .catch((reason) => {
        dismiss();
        onFallback?.(reason);
        return chooseMove(DEFAULT_LEVEL, knowledge);
      });
    queue = answer.catch(() => {});
    return answer;
  };
}
