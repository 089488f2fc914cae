// Shows the replay at one move. The server draws each frame; only the latest asked for is shown.
import { playSound } from "../sounds.js";
import { announce, forgetWaiting, volume } from "../table/announcer.js";
import { watchCards } from "../table/motion.js";
import { byId, morph, room, strings } from "../table/page.js";
import { keepPlace, restoreView } from "./place.js";

const first = JSON.parse(byId("first-frame").textContent);
const slider = byId("scrubber");

export const length = Number(slider.max);
export const trickEnds = first.trick_ends;
let wanted = first.move;
export const wantedMove = () => wanted;
let shown = first.move;
let latest = 0;

const listed = (move) => byId(`move-${move}`);
export const lastMove = () => listed(shown)?.querySelector("span").textContent;

/** Resolves to whether the frame was shown. `fresh` asks for a summary instead of the moves. */
export async function show(move, { silent = false, fresh = false } = {}) {
  wanted = Math.max(0, Math.min(move, length));
  const request = ++latest;
  const query = new URLSearchParams({ move: wanted, seat: byId("seat").value, from: fresh ? "" : shown });
  const frame = await fetch(`${room.dataset.frames}?${query}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (request !== latest) return false;
  byId("turn-bar").querySelector(".refusal").textContent = frame ? "" : strings.failed;
  if (!frame) {
    slider.value = wanted = shown;
    restoreView();
    announce(strings.failed);
    return false;
  }
  const stepped = frame.cues.length > 0;
  const moveCards = watchCards(true);
  await morph(frame.html);
  if (stepped) moveCards(0);
  settle(frame, silent);
  return true;
}

function settle({ move, say, cues, still_in: stillIn }, silent) {
  listed(shown)?.removeAttribute("aria-current");
  shown = move;
  markInList(listed(move));
  slider.value = move;
  const position = room.dataset.position.replace("{move}", move);
  slider.setAttribute("aria-valuetext", (byId("position").textContent = position));
  byId("size-chart").style.setProperty("--at", move / (length || 1));

  keepPlace(move, stillIn, silent);

  if (silent) return;
  forgetWaiting();
  for (const [text] of say) announce(text);
  for (const cue of cues) playSound(cue, volume);
}

function markInList(link) {
  link?.setAttribute("aria-current", "step");
  const scroller = byId("move-list").parentElement;
  scroller.scrollTop = link ? link.offsetTop - scroller.clientHeight / 2 : 0;
}

settle(first, false);
