// When a card is played the focus lands on another, which a screen reader then reads out.
import { allowFor } from "../table/announcer.js";
import { byId, isMyTurn } from "../table/page.js";
import { showPlayable } from "./hand.js";

// “Push button, greyed”, after the card's name.
const ROLE_LETTERS = 12;
// “Your hand, tool bar, focus mode”, when a deal brings the focus into the hand.
const TOOLBAR_LETTERS = 40;

let landedOn = null;

/** At once, so that it has been read by the time that the turn can come round again. */
export function stepOff(card) {
  const neighbour = card.nextElementSibling ?? card.previousElementSibling;
  if (card !== document.activeElement || !neighbour) return;
  neighbour.focus({ preventScroll: true });
  land(ROLE_LETTERS);
}

function land(letters) {
  landedOn = document.activeElement;
  // Why it cannot be played is no news just then, and takes seconds to say.
  landedOn.removeAttribute("aria-labelledby");
  allowFor(landedOn.ariaLabel.length + letters);
}

/** Call after each change, with what had the focus before it. */
export function keepLandingShort(before) {
  const hasEntered = !before.matches(".card") && document.activeElement.matches("#hand *");
  if (hasEntered && !isMyTurn()) land(ROLE_LETTERS + TOOLBAR_LETTERS);
  // A name that changed under the focus would be read again.
  if (!isMyTurn()) landedOn?.removeAttribute("aria-labelledby");
}

byId("hand").addEventListener("focusout", ({ target }) => {
  if (target !== landedOn) return;
  landedOn = null;
  showPlayable();
});
