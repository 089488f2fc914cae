// The coach's panel: asks for a review, follows its progress, and marks its mistakes in the list.
import { follow } from "../news/following.js";
import { announce } from "../table/announcer.js";
import { byId, room } from "../table/page.js";
import { coachedSeat } from "./place.js";
import { show, wantedMove } from "./stepper.js";

const panel = byId("coach");
const partOnShow = () => byId(`review-${coachedSeat()}`);
export const isReviewed = () => partOnShow().hasAttribute("data-mistakes");

/** The numbers of the moves, for the seat on view. */
export const mistakes = () => (partOnShow().dataset.mistakes ?? "").split(" ").filter(Boolean).map(Number);

let marked = null;

function showSeat() {
  for (const box of panel.querySelectorAll("[data-review-of]")) box.hidden = !box.contains(partOnShow());
  byId("between-mistakes").hidden = !mistakes().length;
  if (marked === `${mistakes()}`) return;
  marked = `${mistakes()}`;
  for (const mark of byId("move-list").querySelectorAll(".mistake")) mark.remove();
  for (const move of mistakes()) {
    const mark = Object.assign(document.createElement("small"), { className: "mark mistake" });
    mark.textContent = panel.dataset.mistake;
    byId(`move-${move}`).append(" ", mark);
  }
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

function followReview(part, seat) {
  const isWaiting = () => part.hasAttribute("data-waiting");
  const refresh = follow(part, `review:${panel.dataset.game}.${seat}`, { isWanted: () => !document.hidden && isWaiting() });
  part.addEventListener("done", () => {
    part.toggleAttribute("data-waiting", true);
    // The button is about to go.
    byId("coach-heading").focus({ preventScroll: true });
    refresh();
  });
  new MutationObserver(async () => {
    if (isWaiting() || part !== partOnShow() || !isReviewed()) return;
    showSeat();
    announce(part.querySelector("[data-verdict]").textContent);
    const wasWatched = isOnScreen(part);
    await show(wantedMove(), { silent: true });
    // The risks and the lesson above it have pushed it down.
    if (wasWatched) (part.querySelector("[data-mistake]") ?? part.querySelector("[data-verdict]")).scrollIntoView({ block: "nearest" });
  }).observe(part, { attributeFilter: ["data-waiting"] });
}

/** Someone who came for the review of their own cards need not ask for it again. */
function meetSeeker() {
  byId("coach-heading").focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
  partOnShow().querySelector("form[data-own] button")?.click();
}

export function listenToReviews() {
  for (const box of panel.querySelectorAll("[data-review-of]")) followReview(box.firstElementChild, box.dataset.reviewOf);
  room.addEventListener("frame", showSeat);
  showSeat();
  if ("sought" in panel.dataset) window.addEventListener("load", meetSeeker);
}
