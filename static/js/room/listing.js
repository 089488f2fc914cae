// Lets a screen reader and the arrow keys meet the playable cards first. On screen, nothing moves.
import { byId, room } from "../table/page.js";
import { isPlayable } from "./choosing.js";

const hand = byId("hand");

/** Moving an element takes the focus from it, so the others move round it and its like. */
function arrange(cards) {
  const focused = cards.find((card) => card === document.activeElement);
  const stays = (card) => isPlayable(card) === (focused !== undefined && isPlayable(focused));
  cards.reduceRight((next, card) => (stays(card) ? card : hand.insertBefore(card, next)), null);
}

export const isRelisted = () => "jsRelisted" in hand.dataset;

/** Call before the hand, or which of it is playable, changes. */
export function listAsShown() {
  if (!isRelisted()) return;
  arrange([...hand.children].sort((one, other) => one.style.order - other.style.order));
  for (const { style } of hand.children) for (const name of ["order", "--place"]) style.removeProperty(name);
  delete hand.dataset.jsRelisted;
}

export function listPlayableFirst() {
  if (!("playableFirst" in room.dataset)) return listAsShown();
  const cards = [...hand.children];
  const listed = [...cards].sort((one, other) => isPlayable(other) - isPlayable(one));
  if (listed.every((card, index) => card === cards[index])) return;
  for (const [index, { style }] of cards.entries()) for (const name of ["order", "--place"]) style.setProperty(name, index + 1);
  arrange(listed);
  hand.dataset.jsRelisted = "";
}

new MutationObserver(listPlayableFirst).observe(room, { attributeFilter: ["data-playable-first"] });
