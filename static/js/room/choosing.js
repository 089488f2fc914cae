// The card that has been chosen but not played: to confirm it, by a hint, or ahead of the turn.
import { announceNext } from "../table/announcer.js";
import { byId, isMyTurn, room, strings } from "../table/page.js";
import { clearLatest, showLatest } from "./latest.js";

// Long enough to see the card before it land, and to stop this one.
const BEAT_MS = 500;

const hand = byId("hand");
// The trick for which the chosen card plays itself, if it does.
let armedFor = null;

export const chosenCard = () => hand.querySelector("[data-js-chosen]");
export const armedCard = () => hand.querySelector("[data-js-armed]");
export const isPlayable = (card) => !card.hasAttribute("aria-disabled");
const about = (card, text) => text.replace("{card}", card.ariaLabel);

export function choose(card) {
  unchoose();
  card.dataset.jsChosen = "";
}

export function unchoose() {
  disarm();
  chosenCard()?.removeAttribute("data-js-chosen");
}

export function putBack() {
  const card = chosenCard();
  unchoose();
  if (card) tell(about(card, strings.unchosen));
}

function disarm() {
  if (armedFor) clearLatest();
  armedFor = null;
  chosenCard()?.removeAttribute("data-js-armed");
}

/** Names the trick in progress by its lead, if the reader has yet to play to it. */
function openTrick() {
  const trick = byId("trick");
  if (!trick.dataset.led || trick.querySelector(".s")) return null;
  const lead = trick.firstElementChild;
  return `${lead.classList[0]} ${trick.dataset.led} ${lead.querySelector("b").textContent}`;
}

function tell(text) {
  // A card that is going to play itself is spoken of for as long as that is so.
  showLatest(text, armedFor !== null);
  announceNext(armedFor ? `${text} ${strings.toKeep}` : text);
}

/** It plays itself only in a trick whose suit was known, and never for someone who asks to confirm. */
export function chooseAhead(card) {
  if (card === chosenCard()) return putBack();
  choose(card);
  const { led } = byId("trick").dataset;
  const wouldFollow = openTrick() && (card.classList.contains(led) || !hand.querySelector(`.${led}`));
  armedFor = wouldFollow && !("confirm" in room.dataset) ? openTrick() : null;
  card.toggleAttribute("data-js-armed", armedFor !== null);
  tell(about(card, armedFor ? strings.armed : strings.kept));
}

/** Call after each update. A choice lasts for as long as it can be carried out. */
export function reviewChoice(play) {
  const card = chosenCard();
  if (!card) return;
  const hasQuestion = byId("asks").querySelector(".prompt:not(.folded) button");
  if (armedFor && (armedFor !== openTrick() || (isMyTurn() && (hasQuestion || document.hidden)))) {
    disarm();
    showLatest(about(card, strings.kept));
  }
  if (!isMyTurn() || ![...hand.children].some(isPlayable)) return;
  if (!isPlayable(card)) {
    unchoose();
    showLatest(about(card, strings.unchosen));
  } else if (armedFor) {
    setTimeout(() => armedFor && card === chosenCard() && isMyTurn() && play(card), BEAT_MS);
  }
}
