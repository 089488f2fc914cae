// Shows the replay at one move. The server draws each frame; only the latest asked for is shown.
import { playSound } from "../sounds.js";
import { announce, forgetWaiting, volume } from "../table/announcer.js";
import { watchCards } from "../table/motion.js";
import { byId, morph, room, strings } from "../table/page.js";
import { coachedSeat, keepPlace, restoreView } from "./place.js";
import { attemptAt, queryOf } from "./tries.js";
import { fetchPatiently } from "../patience.js";

const first = JSON.parse(byId("first-frame").textContent);
const slider = byId("scrubber");

// The moves run along the real game, or along a line of the coach's that leaves it `at` a move.
const game = { line: null, start: 0, length: Number(slider.max), trickEnds: first.trick_ends };
let current = game;
export const track = () => current;

let wanted = first.move;
let wantedLine = null;
export const wantedMove = () => wanted;
export const realMove = () => (wantedLine ? wantedLine.at - 1 : wanted);
let shown = first;
let latest = 0;

const listed = (move) => byId(`move-${move}`);
export const lastMove = () => shown.told || null;

/** Resolves to whether the frame was shown. `fresh` asks for a summary instead of the moves. */
export async function show(move, { silent = false, fresh = false, line = wantedLine } = {}) {
  // Going back past the start of a line returns to the mistake.
  if (line && move < line.at) return show(line.at - 1, { silent, fresh: true, line: null });
  const last = line ? (line === current.line ? current.length : line.at) : game.length;
  [wanted, wantedLine] = [Math.max(0, Math.min(move, last)), line];
  const request = ++latest;
  const query = new URLSearchParams({
    move: wanted,
    seat: byId("seat").value,
    from: fresh || (current.line && !line) ? "" : shown.move,
    ...(line ? { line: line.card, at: line.at } : queryOf(attemptAt(coachedSeat(), wanted))),
  });
  const frame = await fetchPatiently(`${room.dataset.frames}?${query}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (request !== latest) return false;
  byId("turn-bar").querySelector(".refusal").textContent = frame ? "" : strings.failed;
  if (!frame) {
    [wanted, wantedLine] = [shown.move, current.line];
    slider.value = realMove();
    restoreView();
    announce(strings.failed);
    return false;
  }
  const stepped = frame.cues.length > 0;
  const moveCards = watchCards(true);
  await morph(frame.html);
  if (stepped) moveCards(0);
  current = line ? { line, start: line.at, length: frame.length, trickEnds: frame.trick_ends } : game;
  settle(frame, silent);
  room.dispatchEvent(new Event("frame"));
  return true;
}

function settle(frame, silent) {
  shown = frame;
  room.toggleAttribute("data-js-line", current !== game);
  // The address, the slider and the list stay with the real game.
  if (current === game) markPlace(frame, silent);
  if (silent) return;
  forgetWaiting();
  for (const [text] of frame.say) announce(text);
  for (const cue of frame.cues) playSound(cue, volume);
}

function markPlace({ move, still_in: stillIn }, silent) {
  byId("move-list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  markInList(listed(move));
  slider.value = move;
  const position = room.dataset.position.replace("{move}", move);
  slider.setAttribute("aria-valuetext", (byId("position").textContent = position));
  byId("size-chart").style.setProperty("--at", move / (game.length || 1));
  keepPlace(move, stillIn, silent);
}

function markInList(link) {
  link?.setAttribute("aria-current", "step");
  const scroller = byId("move-list").parentElement;
  scroller.scrollTop = link ? link.offsetTop - scroller.clientHeight / 2 : 0;
}

settle(first, false);
