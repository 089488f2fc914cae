// The hand of a puzzle: one Tab stop, the arrows, and a second tap for those who confirm.
import { announceNext } from "../table/announcer.js";
import { byId, strings } from "../table/page.js";

const hand = byId("hand");
const cards = [...hand.children];
const isPlayable = (card) => !card.hasAttribute("aria-disabled");
const firstChoice = cards.find((card) => isPlayable(card) && !card.matches(".wrong")) ?? cards.find(isPlayable);

export const goToCards = () => firstChoice.focus();

function makeTheStop(stop) {
  for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
}

function tell(text) {
  byId("turn-bar").querySelector(".refusal").textContent = text;
  announceNext(text);
}

function choose(event) {
  const card = event.target.closest(".card");
  if (!card) return;
  // A key is pressed on a card that has been named already.
  const needsAnotherTap = "confirm" in byId("choice").dataset && event.detail > 0 && !("jsChosen" in card.dataset);
  if (isPlayable(card) && !needsAnotherTap) return;
  event.preventDefault();
  for (const each of cards) each.toggleAttribute("data-js-chosen", each === card && isPlayable(card));
  const name = card.getAttribute("aria-label");
  tell(isPlayable(card) ? strings.confirm.replace("{card}", name) : `${name}. ${hand.dataset.whyNot}`);
}

function move(event) {
  const at = cards.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  cards[(to + cards.length) % cards.length].focus();
}

export function listenToHand() {
  makeTheStop(firstChoice);
  hand.addEventListener("focusin", ({ target }) => makeTheStop(target));
  hand.addEventListener("click", choose);
  hand.addEventListener("keydown", move);
}
