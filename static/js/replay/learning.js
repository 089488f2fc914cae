// Learning from a mistake: going to it, trying cards, asking for the answer, and the better line.
import { tell } from "../replies.js";
import { buttonFor } from "../table/commands.js";
import { byId, room } from "../table/page.js";
import { coachedSeat } from "./place.js";
import { mistakes } from "./reviews.js";
import { realMove, wantedMove } from "./stepper.js";
import { attemptAt } from "./tries.js";

const ALONG_THE_HAND = { ArrowLeft: -1, ArrowRight: 1 };
// A second tap must not land on the button that the first one brings.
const SETTLING_MS = 400;
let changedAt = -Infinity;

const lessonMove = () => Number(byId("lesson").dataset.move);
const isTrying = () => byId("lesson").classList.contains("trying");

/** `go` is the page's way to a move. Returns the commands. */
export function listenToLearning(go) {
  function bringIntoView(focused) {
    changedAt = performance.now();
    room.toggleAttribute("data-js-learning", true);
    focused?.focus({ preventScroll: true });
    document.querySelector(".felt").scrollIntoView({ block: "nearest" });
    byId("lesson").querySelector(".row")?.scrollIntoView({ block: "nearest" });
  }

  async function goToMistake(move) {
    byId("seat").value = coachedSeat();
    if (!(await go(move - 1, { fresh: true, line: null }))) return;
    bringIntoView(document.querySelector("[data-choice]") ?? byId("lesson-heading"));
  }

  function goToNearest(move) {
    if (move) goToMistake(move);
    else tell(byId("coach").dataset.noMore);
  }
  const onward = () => goToNearest(mistakes().find((move) => move - 1 > realMove()));
  const back = () => goToNearest(mistakes().filter((move) => move - 1 < realMove()).pop());

  async function attempt(change) {
    const move = lessonMove() - 1;
    change(attemptAt(coachedSeat(), move));
    if ((await go(move)) && !isTrying()) bringIntoView(byId("play-out") ?? byId("lesson-heading"));
  }

  async function playOut(card) {
    const at = lessonMove();
    if (await go(at, { line: { at, card } })) bringIntoView(buttonFor("next"));
  }

  function playOn() {
    const { seat, play } = byId("play-on").elements;
    seat.value = coachedSeat();
    seat.dispatchEvent(new Event("change"));
    play.click();
  }

  room.addEventListener("click", ({ target, detail }) => {
    const { dataset } = target.closest("button") ?? {};
    if (!dataset || (detail > 0 && performance.now() - changedAt < SETTLING_MS)) return;
    if (dataset.mistake) goToMistake(Number(dataset.mistake));
    else if (dataset.line) playOut(dataset.line);
    else if ("onward" in dataset) onward();
    else if ("againstBots" in dataset) playOn();
    else if ("tell" in dataset) attempt((made) => (made.tell = true));
    else if (dataset.choice) attempt((made) => (made.tried = [...made.tried.filter((card) => card !== dataset.choice), dataset.choice]));
  });

  // In the hand the arrows choose a card, as they do at a live table.
  room.addEventListener("keydown", (event) => {
    const cards = [...document.querySelectorAll("[data-choice]")];
    const [from, step] = [cards.indexOf(event.target), ALONG_THE_HAND[event.key]];
    if (from < 0 || !step || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    cards[(from + step + cards.length) % cards.length].focus();
  });

  room.addEventListener("frame", () => {
    const isAtMistake = mistakes().includes(wantedMove() + 1) || realMove() !== wantedMove();
    if (!isAtMistake) room.removeAttribute("data-js-learning");
  });

  byId("review-seat").addEventListener("change", ({ target }) => {
    byId("seat").value = target.value;
    byId("seat").dispatchEvent(new Event("change"));
  });

  return { "previous-mistake": back, "next-mistake": onward };
}
