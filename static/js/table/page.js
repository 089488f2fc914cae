// The fixed parts of a page with a table on it, live or replayed, and its translated strings.
import { mark } from "../marks.js";

export const byId = (id) => document.getElementById(id);
export const room = byId("room");
export const strings = byId("strings").dataset;
export const isMyTurn = () => byId("status").classList.contains("mine");
export const isShown = (element) => element != null && element.getClientRects().length > 0;

/** Changes each element in place to match its fragment, so that focus and scrolling survive. */
export async function morph(fragments) {
  const swap = (target, text) => htmx.swap({ sourceElement: target, target, swap: "outerMorph", text });
  await Promise.all(Object.entries(fragments).map(([id, text]) => swap(byId(id), filledIn(text))));
  if ("direction" in fragments) orderSeats();
  markTable();
}

/** An empty element marked `data-same` stands for the one that the page has. */
function filledIn(text) {
  return text.replace(/<\w+\sid=.([\w-]+).\sdata-same><\/\w+>/g, (_, id) => byId(id)?.outerHTML ?? "");
}

function markTable() {
  const toMove = `seat-${byId("status").dataset.turn}`;
  for (const seat of byId("seats").children) seat.toggleAttribute("data-js-to-move", seat.id === toMove);
  mark(document.body, {
    waiting: "[data-stage=waiting]",
    playing: "[data-stage=playing]",
    finished: "[data-stage=finished]",
    spectating: "#onlooker.spectator",
    asked: "#asks .prompt:not(.folded)",
    tallied: "#tally > section",
    "no-chat": "[data-chat=off]",
    "reactions-only": "[data-chat=reactions]",
    "may-play": "#why:not([data-playable=''])",
  });
}
markTable();

/** Seats are listed in the order of play, which a host may turn round between games. */
function orderSeats() {
  const seats = byId("direction").dataset.places.split(" ").map((place) => byId(`seat-${place}`));
  if (seats.some((seat, index) => seat !== byId("seats").children[index])) byId("seats").append(...seats);
}

/** Changes a scrolling list, following the end unless the reader has scrolled back. */
export function followingTheEnd(list, change) {
  const scroller = list.parentElement;
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
  change();
  if (atEnd) scroller.scrollTop = scroller.scrollHeight;
}

export function appendTo(list, items, limit) {
  followingTheEnd(list, () => {
    list.append(...items);
    while (list.children.length > limit) list.firstElementChild.remove();
  });
}
