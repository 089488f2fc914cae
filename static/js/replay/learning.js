// Learning from a mistake: going to it, trying cards, asking for the answer, and the better line.
import { tell } from "../replies.js";
import { announce } from "../table/announcer.js";
import { buttonFor } from "../table/commands.js";
import { byId, room } from "../table/page.js";
import { coachedSeat } from "./place.js";
import { isReviewed, mistakes } from "./reviews.js";
import { realMove, wantedMove } from "./stepper.js";
import { attemptAt } from "./tries.js";

const ALONG_THE_HAND = { ArrowLeft: -1, ArrowRight: 1 };
// A second tap must not land on the button that the first one brings.
const SETTLING_MS = 400;
const felt = document.querySelector(".felt");
let changedAt = -Infinity;

const lessonMove = () => Number(byId("lesson").dataset.move);
const inLesson = (selector) => byId("lesson").querySelector(selector);
const isTrying = () => byId("lesson").classList.contains("trying");

/** `go` is the page's way to a move. Returns the commands. */
export function listenToLearning(go) {
  /** On a screen too short for the table and the lesson, `essential` is what stays in view. */
  function bringIntoView(focused, essential) {
    changedAt = performance.now();
    room.toggleAttribute("data-js-learning", true);
    focused?.focus({ preventScroll: true });
    for (const part of [felt, inLesson(".row"), essential]) part?.scrollIntoView({ block: "nearest" });
  }

  function meetMistake() {
    const card = document.querySelector("[data-choice]");
    bringIntoView(card ?? byId("lesson-heading"), card && felt.querySelector(".centre"));
    card?.scrollIntoView({ block: "nearest" });
  }

  async function goToMistake(move) {
    byId("seat").value = coachedSeat();
    if (!(await go(move - 1, { fresh: true, line: null }))) return;
    meetMistake();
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
    if (!(await go(move))) return;
    if (isTrying()) inLesson("p")?.scrollIntoView({ block: "nearest" });
    else bringIntoView(byId("play-out") ?? byId("lesson-heading"));
  }

  async function playOut(card) {
    const at = lessonMove();
    if (await go(at, { line: { at, card } })) bringIntoView(buttonFor("next"), felt);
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

  // The page comes with the replay's own frame, which has no risks and asks nothing.
  async function open() {
    if (!(await go(wantedMove(), { silent: true })) || !isTrying()) return;
    announce(inLesson("p").textContent);
    // A form's answer is at the top of the page, and would be scrolled away unread.
    if (!document.querySelector(".messages[role=status]")) meetMistake();
  }
  if (isReviewed()) open();

  return { "previous-mistake": back, "next-mistake": onward };
}
