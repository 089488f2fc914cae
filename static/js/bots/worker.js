// The Web Worker. It is sent `{level, knowledge}` and answers with a move.

import { moveBy } from "./choosing.js";
import { strongChoice } from "./search/strong.js";

self.addEventListener("message", ({ data: { level, knowledge } }) => {
  if (level !== "strong") throw new Error(`no search is called ${level}`);
  self.postMessage(moveBy(strongChoice, knowledge, Math.random));
});
