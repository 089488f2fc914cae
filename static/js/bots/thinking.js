// A bot's move for a table that is waiting. If its search is late or dies, `steady` moves.

import { DEFAULT_LEVEL, POLICIES, chooseMove } from "./choosing.js";

const PATIENCE_MS = 3000;

/**
 * Gives `think(level, knowledge, {onFallback})`, which promises a move. `onFallback(reason)` is called first if
 * `steady` had to move instead. The worker starts when it is first needed, and again after it has failed.
 */
export function openThinker(workerAddress, { patience = PATIENCE_MS } = {}) {
  let worker = null;
  let queue = Promise.resolve();

  function search(level, knowledge) {
    let timer;
    return new Promise((resolve, reject) => {
      worker ??= new Worker(workerAddress, { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = worker.onmessageerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message ?? "the search did not start"));
      };
      // Counted in short steps, so that the time for which a phone sleeps is not held against the worker.
      let steps = 10;
      timer = setInterval(() => --steps || reject(new Error("the search took too long")), patience / steps);
      worker.postMessage({ level, knowledge });
    }).finally(() => clearInterval(timer));
  }

  return async function think(level, knowledge, { onFallback } = {}) {
    if (level in POLICIES) return chooseMove(level, knowledge);
    const answer = queue
      .then(() => search(level, knowledge))
      .catch((reason) => {
        worker?.terminate();
        worker = null;
        onFallback?.(reason);
        return chooseMove(DEFAULT_LEVEL, knowledge);
      });
    queue = answer.catch(() => {});
    return answer;
  };
}
