// Playing a card by dragging or flicking it towards the table.
import { byId, room } from "../table/page.js";

// Less than this is a tap with an unsteady finger.
const SLACK = 14;
const FLICK = { pixels: 30, ms: 250 };

const hand = byId("hand");
let drag = null;
let wasDragged = false;

const feltBox = () => room.querySelector(".felt").getBoundingClientRect();

/** How far a point is from the felt, which is above the hand or, on a phone on its side, next to it. */
function gapToFelt(x, y) {
  const { left, right, top, bottom } = feltBox();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function isClearOfTheHand({ clientX: x, clientY: y }) {
  const isAbove = y < Math.min(byId("holder").getBoundingClientRect().top, drag.y - 2 * SLACK);
  return isAbove || gapToFelt(x, y) === 0;
}

function isFlick({ clientX: x, clientY: y, timeStamp }) {
  const upwards = drag.y - y > Math.abs(x - drag.x) ? drag.y - y : 0;
  const travelled = Math.max(upwards, gapToFelt(drag.x, drag.y) - gapToFelt(x, y));
  return timeStamp - drag.since < FLICK.ms && travelled > FLICK.pixels;
}

function press(event) {
  wasDragged = false;
  const card = event.target.closest("button");
  if (!card || !event.isPrimary || event.button || room.dataset.layout === "list") return;
  drag = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY, held: hand.children.length };
}

function move(event) {
  if (event.pointerId !== drag?.pointer) return;
  const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.since && Math.hypot(across, down) < SLACK) return;
  drag.since ??= event.timeStamp;
  drag.card.dataset.jsDragged = "";
  drag.card.style.transform = `translate(${across}px, ${down}px)`;
  room.toggleAttribute("data-js-letting-go", isClearOfTheHand(event));
}

function release(event, onThrown) {
  if (event.pointerId !== drag?.pointer) return;
  const { card, since, held } = drag;
  wasDragged = Boolean(since);
  const isOnTheFelt = isClearOfTheHand(event);
  // If the hand has changed meanwhile, so has the trick that the card was meant for.
  const isLetGo = wasDragged && event.type === "pointerup" && held === hand.children.length;
  const isThrown = isLetGo && (isOnTheFelt || isFlick(event));
  drag = null;
  delete room.dataset.jsLettingGo;
  delete card.dataset.jsDragged;
  if (isThrown && card.isConnected) onThrown(card, { isOnTheFelt });
  // One that is on its way waits where it was let go.
  if (!("jsSent" in card.dataset)) card.style.transform = "";
}

export function listenToDrags(onThrown) {
  hand.addEventListener("pointerdown", press);
  addEventListener("pointermove", move);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => release(event, onThrown));
  // A mouse that puts a card back ends with a click on it.
  const dropClick = (event) => wasDragged && event.detail && event.stopImmediatePropagation();
  hand.addEventListener("click", dropClick);
}
