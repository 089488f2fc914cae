// Choosing and playing a card, by touch, mouse or keys.
import { announceNext } from "../table/announcer.js";
import { armedCard, choose, chooseAhead, chosenCard, isPlayable, putBack, reviewChoice, unchoose } from "./choosing.js";
import { listenToDrags } from "./dragging.js";
import { isFeltCovered, shutDrawer } from "./drawers.js";
import { setTabStop } from "./focus.js";
import { keepHandFitted } from "./holding.js";
import { isRelisted } from "./listing.js";
import { showReply } from "./notices.js";
import { byId, isMyTurn, room, strings } from "../table/page.js";

const hand = byId("hand");
const sentCard = () => hand.querySelector("[data-js-sent]");
let sendCard;
let press = {};

function play(card) {
  unchoose();
  sendCard(card.id.slice(1));
}

function pick(card, { isSure }) {
  if (sentCard()) return;
  if (!isPlayable(card)) {
    // With a bot in the seat, the tap takes the seat back and no more.
    if (isMyTurn() || byId("take-back")) showReply(byId("why").textContent);
    else chooseAhead(card);
  } else if (isSure) {
    play(card);
  } else {
    choose(card);
    announceNext(strings.confirm.replace("{card}", card.ariaLabel));
  }
}

function onClick({ target, detail }) {
  const card = target.closest("button");
  const isChosen = card === chosenCard();
  // The second click of a double click lands on whichever card has slid into the gap.
  if (!card || (detail > 1 && !isChosen)) return;
  if (detail && (press.wasCovered || card === press.armed)) return;
  if (card === armedCard()) putBack();
  else pick(card, { isSure: isChosen || !("confirm" in room.dataset) });
}

/** Someone who confirms each card may have an unsteady hand, so for them a flick only chooses. */
function onThrown(card, { isOnTheFelt }) {
  const isChosen = card === chosenCard();
  if (press.wasCovered || (isChosen && !isMyTurn())) return;
  pick(card, { isSure: isOnTheFelt || isChosen || !("confirm" in room.dataset) });
}

/** A finger on the hand closes a sheet, which hid the trick, and stops a card from playing itself. */
function onPress() {
  press = { wasCovered: isFeltCovered(), armed: armedCard() };
  if (press.wasCovered) shutDrawer();
  else if (press.armed) putBack();
}

/** `send` sends a card. */
export function listenToHand(send) {
  sendCard = send;
  keepHandFitted();
  setTabStop();
  listenToDrags(onThrown);
  hand.addEventListener("focusin", ({ target }) => setTabStop(target));
  hand.addEventListener("keydown", moveFocus);
  addEventListener("keydown", () => (room.dataset.jsKeyed = ""), { once: true });
  byId("holder").addEventListener("pointerdown", onPress);
  hand.addEventListener("click", onClick);
}

export const carryOutChoice = () => reviewChoice(play);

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
  const advised = byId(`c${card}`);
  if (advised) choose(advised);
  advised?.focus();
  showReply(text, { isAdvice: true });
}

/** No other card can be played while one is on its way. With no `card`, none is. */
export function markSent(card) {
  const former = sentCard();
  former?.removeAttribute("data-js-sent");
  if (former && former.id !== `c${card}`) former.style.transform = "";
  byId(`c${card}`)?.setAttribute("data-js-sent", "");
}

function moveFocus(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A held Enter would go on to play the card that the focus moves to.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.key === "Escape") return isFeltCovered() || putBack();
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
  if (room.dataset.layout === "list" || isRelisted()) return null;
  const distance = (card) => Math.hypot(card.offsetLeft - from.offsetLeft, 9 * (card.offsetTop - from.offsetTop));
  const beyond = cards.filter((card) => (card.offsetTop - from.offsetTop) * direction > 0);
  return beyond.sort((a, b) => distance(a) - distance(b))[0];
}
