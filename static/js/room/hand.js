// Choosing and playing a card, by touch, mouse or keys.
import { announceNext } from "../table/announcer.js";
import { setTabStop } from "./focus.js";
import { showReply } from "./notices.js";
import { byId, room, strings } from "../table/page.js";

const hand = byId("hand");
const marked = (mark) => hand.querySelector(`[data-js-${mark}]`);

/** `play` sends a card. */
export function listenToHand(play) {
  setTabStop();
  hand.addEventListener("focusin", ({ target }) => setTabStop(target));
  hand.addEventListener("keydown", moveFocus);
  hand.addEventListener("click", ({ target, detail }) => {
    const card = target.closest("button");
    const isChosen = card === marked("chosen");
    // The second click of a double click lands on whichever card has slid into the gap.
    if (!card || marked("sent") || (detail > 1 && !isChosen)) return;
    if (card.hasAttribute("aria-disabled")) return showReply(byId("why").textContent);
    unchooseCard();
    if ("confirm" in room.dataset && !isChosen) {
      card.dataset.jsChosen = "";
      announceNext(strings.confirm.replace("{card}", card.ariaLabel));
    } else {
      play(card.id.slice(1));
    }
  });
}

/** An unplayable card stays focusable, and its name goes on to say why it cannot be played. */
export function showPlayable() {
  const playable = byId("why").dataset.playable.split(" ");
  for (const card of hand.children) {
    if (playable.includes(card.id.slice(1))) {
      card.removeAttribute("aria-disabled");
      card.removeAttribute("aria-labelledby");
    } else {
      card.setAttribute("aria-disabled", "true");
      card.setAttribute("aria-labelledby", `${card.id} why`);
    }
  }
}

/** The card is lifted and focused, so that one more tap or Enter plays it. */
export function showHint({ card, text }) {
  unchooseCard();
  const advised = byId(`c${card}`);
  advised?.setAttribute("data-js-chosen", "");
  advised?.focus();
  showReply(text, { isAdvice: true });
}

export function unchooseCard() {
  marked("chosen")?.removeAttribute("data-js-chosen");
}

/** No other card can be played while one is on its way. With no `card`, none is. */
export function markSent(card) {
  marked("sent")?.removeAttribute("data-js-sent");
  byId(`c${card}`)?.setAttribute("data-js-sent", "");
}

function moveFocus(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A held Enter would go on to play the card that the focus moves to.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.key === "Escape") return unchooseCard();
  const cards = [...hand.children];
  const from = cards.indexOf(event.target);
  const beside = (step) => cards.at((from + step) % cards.length);
  const destinations = {
    ArrowRight: () => beside(1),
    ArrowLeft: () => beside(-1),
    ArrowDown: () => inNextRow(cards, event.target, 1) ?? beside(1),
    ArrowUp: () => inNextRow(cards, event.target, -1) ?? beside(-1),
    Home: () => cards[0],
    End: () => cards.at(-1),
  };
  if (!(event.key in destinations)) return;
  event.preventDefault();
  destinations[event.key]().focus();
}

function inNextRow(cards, from, direction) {
  const distance = (card) => Math.hypot(card.offsetLeft - from.offsetLeft, 9 * (card.offsetTop - from.offsetTop));
  const beyond = cards.filter((card) => (card.offsetTop - from.offsetTop) * direction > 0);
  return beyond.sort((a, b) => distance(a) - distance(b))[0];
}
