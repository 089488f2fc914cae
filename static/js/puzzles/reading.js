// A puzzle's parts as sentences, taken from the page as a screen reader would meet them.
import { byId } from "../table/page.js";

const UNSPOKEN = "[aria-hidden=true], [hidden], form, a";
const tidied = (text) => text.replace(/\s+/g, " ").trim();
const stopped = (text) => (/[.!?:۔।؟]$/.test(text) ? text : `${text}.`);

/** One for each heading, paragraph and item: some voices stop partway through a long utterance. */
export function linesIn(element) {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll(UNSPOKEN)) part.remove();
  const lines = [...copy.querySelectorAll("h1, h2, h3, p, li")].map((line) => tidied(line.textContent));
  return lines.filter(Boolean).map(stopped);
}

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
