// The Web Worker. It is sent `{level, knowledge}` and answers with a move.

import { chooseMove } from "./choosing.js";

self.addEventListener("message", ({ data }) => self.postMessage(chooseMove(data.level, data.knowledge)));
