// Playing a card by dragging or flicking it towards the table.
import { byId, room } from "../table/page.js";

// Less than this is a tap with an unsteady finger.
const SLACK = 14;
const FLICK = { pixels: 30, ms: 250 };

const hand = byId("hand");
let drag = null;
let wasDragged = false;

const isClearOfTheHand = ({ clientY }) => clientY < Math.min(byId("holder").getBoundingClientRect().top, drag.y - 2 * SLACK);
const isFlick = ({ clientX, clientY, timeStamp }) =>
  timeStamp - drag.since < FLICK.ms && drag.y - clientY > Math.max(FLICK.pixels, Math.abs(clientX - drag.x));

function press(event) {
  wasDragged = false;
  const card = event.target.closest("button");
  if (!card || !event.isPrimary || event.button || room.dataset.layout === "list") return;
  drag = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY };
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
  const { card, since } = drag;
  wasDragged = Boolean(since);
  const isThrown = wasDragged && event.type === "pointerup" && (isClearOfTheHand(event) || isFlick(event));
  drag = null;
  delete room.dataset.jsLettingGo;
  delete card.dataset.jsDragged;
  if (isThrown && card.isConnected) onThrown(card);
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
