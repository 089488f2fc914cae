// What has just happened, in words beside the cards. It has been spoken already.
import { byId, room } from "../table/page.js";

const PASSING_MS = 4500;

const line = byId("latest");
// What happened to the reader comes back after any passing news, until their next move.
let mine = "";
let timer;

function write(text) {
  clearTimeout(timer);
  line.textContent = text;
  line.classList.toggle("mine", text === mine);
  room.toggleAttribute("data-js-told", text !== "");
}

export function showLatest(text, isMine = false) {
  if (isMine) mine = text;
  write(text);
  if (!isMine) timer = setTimeout(() => write(mine), PASSING_MS);
}

export function clearLatest() {
  write((mine = ""));
}
