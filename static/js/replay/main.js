// The replay page: its buttons, slider, move list and autoplay.
import { isSpeaking } from "../table/announcer.js";
import { buttonFor, listenToCommands, readOut } from "../table/commands.js";
import { linesIn } from "../table/lines.js";
import { byId, strings } from "../table/page.js";
import { tell } from "../replies.js";
import { listenToSharing } from "../sharing.js";
import { listenToLearning } from "./learning.js";
import { listenToReviews } from "./reviews.js";
import { lastMove, realMove, show, track, wantedMove } from "./stepper.js";

const MOVE_MS = 1100;
const TRICK_END_MS = 2000;

// Each start of autoplay is a new run, which ends when it is no longer the current one.
let run = null;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function setRun(value) {
  run = value;
  buttonFor("autoplay").setAttribute("aria-pressed", run !== null);
}

async function autoplay() {
  if (run) return setRun(null);
  const mine = {};
  setRun(mine);
  const { start, length, trickEnds } = track();
  let next = wantedMove() === length ? start : wantedMove() + 1;
  while (run === mine && (await show(next)) && next < length) {
    await pause((trickEnds.includes(next++) ? TRICK_END_MS : MOVE_MS) / byId("speed").value);
    while (isSpeaking()) await pause(50);
  }
  if (run === mine) setRun(null);
}

function go(move, options) {
  setRun(null);
  return show(move, options);
}

const hasCoach = byId("coach") !== null;
if (hasCoach) listenToReviews();

listenToCommands({
  first: () => go(0),
  "previous-trick": () => go(track().trickEnds.filter((end) => end < wantedMove()).pop() ?? 0),
  previous: () => go(wantedMove() - 1),
  autoplay,
  next: () => go(wantedMove() + 1),
  "next-trick": () => go(track().trickEnds.find((end) => end > wantedMove()) ?? track().length),
  last: () => go(track().length),
  ...(hasCoach && listenToLearning(go)),
  hand: () => readOut([...byId("hands").children].map((hand) => hand.dataset.words).join(" ")),
  known: () => readOut(linesIn(byId("known")).join(" ")),
  "last-move": () => readOut(lastMove() ?? strings.noMove),
});
listenToSharing(() => tell(strings.copied));

// A key press on the slider is both events at once, so it is told like a button's step.
let dragging = false;
const slider = byId("scrubber");
slider.addEventListener("pointerdown", () => (dragging = true));
slider.addEventListener("input", () => dragging && go(slider.valueAsNumber, { silent: true }));
slider.addEventListener("change", () => {
  go(slider.valueAsNumber, { fresh: dragging });
  dragging = false;
});

byId("seat").addEventListener("change", () => go(realMove(), { fresh: true, line: null }));
byId("move-list").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(Number(link.id.replace("move-", "")), { line: null });
});
