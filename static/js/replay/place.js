// Keeps the address, and every link and form that leaves the replay, at the move and seat on show.
import { byId } from "../table/page.js";

const view = byId("seat");
const playOn = byId("play-on").elements;
let seat = null;
let stillIn = [];

export function keepPlace(move, seatsStillIn, scrubbing) {
  if (view.value !== seat) followView();
  const query = queryFor(move);
  byId("link").value = byId("link").dataset.base + query;
  // Safari throws if the address is changed many times in a row, as scrubbing would.
  if (!scrubbing) history.replaceState(null, "", query);
  byId("to-settings").search = new URLSearchParams({ next: location.pathname + query });
  for (const link of document.querySelectorAll("[data-keeps-place]")) link.search = query;
  for (const field of document.querySelectorAll("input[name=move]")) field.value = move;
  stillIn = seatsStillIn;
  offerToPlayOn();
}

/** After a view that could not be fetched. */
export function restoreView() {
  view.value = seat;
  if (byId("review-seat")) byId("review-seat").value = coachedSeat();
}

/** With all hands open, the coach speaks of the reader's own. */
export const coachedSeat = () => view.value || view.dataset.own;

const queryFor = (move) => `?${new URLSearchParams({ move, ...(seat && { seat }) })}`;

function followView() {
  seat = view.value;
  byId("sharing").elements.seat.value = seat;
  for (const select of document.querySelectorAll("select[name=seat]")) select.value = seat || view.dataset.own;
  for (const link of byId("move-list").querySelectorAll("a")) link.search = queryFor(link.id.replace("move-", ""));
}

// A seat that is out stays chosen: nobody is put in another without asking for it.
function offerToPlayOn() {
  const { out, over } = byId("cannot-play").dataset;
  for (const option of playOn.seat.options) option.disabled = !stillIn.includes(Number(option.value));
  playOn.seat.disabled = !stillIn.length;
  playOn.play.disabled = !stillIn.includes(Number(playOn.seat.value));
  byId("cannot-play").textContent = playOn.play.disabled ? (stillIn.length ? out : over) : "";
}

playOn.seat.addEventListener("change", offerToPlayOn);
