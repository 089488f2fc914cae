// Says, on the page and aloud, when the connection is down or a message has had no answer.
import { announce, announceNext } from "../table/announcer.js";
import { byId, room } from "../table/page.js";

const line = byId("line");
const words = line.dataset;
let isDown = false;
let overdue = "";

function show() {
  line.textContent = overdue || (isDown ? words.reconnecting : "");
  room.toggleAttribute("data-troubled", line.textContent !== "");
}

/** Returns whether that was news. */
export function setDown(down) {
  room.toggleAttribute("data-live", !down);
  if (down === isDown) return false;
  isDown = down;
  room.toggleAttribute("data-offline", down);
  if (!overdue || !down) announce(down ? words.lost : words.reconnected);
  show();
  return true;
}

/** With no `message`, nothing is overdue any more. */
export function setOverdue(message) {
  const text = message ? words[message.do === "play" ? "unplayed" : "unsent"] : "";
  if (text && text !== overdue) announceNext(text);
  overdue = text;
  show();
}
