// A whole puzzle as sentences.
import { linesIn, stopped, tidied } from "../table/lines.js";
import { byId } from "../table/page.js";

export function wholePuzzle() {
  const seats = [...byId("seats").querySelectorAll("li:not([hidden])")].map((seat) => {
    const parts = [...seat.querySelectorAll(":scope > :is(span, b, em, .draws)")];
    return stopped(parts.map((part) => tidied(part.textContent)).join(": "));
  });
  const plays = [...byId("trick").children].map(
    (play) => `${tidied(play.firstElementChild.textContent)}: ${play.querySelector(".card").getAttribute("aria-label")}.`,
  );
  const hand = `${byId("hand-heading").textContent}: ${byId("hand").dataset.words}`;
  return [...linesIn(byId("setting")), ...seats, ...linesIn(byId("known")), ...plays, hand, tidied(byId("status").textContent)];
}
