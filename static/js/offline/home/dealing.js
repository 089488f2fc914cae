// Goes to the table with a new game, asking first if that would end an unfinished one.
import { rememberTable } from "../../device/person.js";
import { unfinishedGame } from "../../device/unfinished.js";
import { addressOf, goAndDeal } from "../../device/wishes.js";
import { replay } from "../../engine/record.js";
import { isIn } from "../../engine/state.js";

// The second of two taps must not answer a question that the first one raised.
const UNSEEN_MS = 450;

const question = document.getElementById("unfinished");
let answer = null;
let askedAt = 0;

function go(wish, givenUp) {
  try {
    goAndDeal(wish, givenUp);
    if (wish.choices) rememberTable(wish.choices);
  } catch {
    const problem = document.getElementById("unsent");
    problem.setAttribute("role", "alert");
    problem.textContent = document.getElementById("not-stored").textContent;
  }
}

/** Nothing is lost once the player has got away, nor before their first move in a lesson. */
function hasAStake({ record, seat, lesson }) {
  try {
    return isIn(replay(record).state, seat) && (!lesson || record.moves.some((move) => move.seat === seat));
  } catch {
    // It is damaged, and cannot be carried on.
    return false;
  }
}

export async function deal(wish) {
  const game = await unfinishedGame(wish.kind);
  if (!game || !hasAStake(game)) return go(wish);
  for (const line of question.querySelectorAll("[data-about]")) line.hidden = ![wish.kind, game.lesson].includes(line.dataset.about);
  answer = { "carry-on": () => location.assign(addressOf(wish.kind)), "give-up": () => go(wish, game.id) };
  askedAt = performance.now();
  if (!question.open) question.showModal();
}

question.addEventListener("click", (event) => event.detail && event.timeStamp - askedAt < UNSEEN_MS && event.preventDefault());
question.addEventListener("submit", ({ submitter }) => answer[submitter.value]?.());
