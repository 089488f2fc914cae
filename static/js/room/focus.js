// Focus is moved only when the element that had it has gone, and then to the nearest useful place.
import { byId, isShown } from "../table/page.js";

const cards = () => [...byId("hand").children];

export function focusHand({ preventScroll = false } = {}) {
  const playable = cards().find((card) => !card.hasAttribute("aria-disabled"));
  (playable ?? cards()[0] ?? byId("turn-bar")).focus({ preventScroll });
}

/** On the body, a screen reader keeps the table's keys for itself, even with Alt and Shift. */
export function focusHandOnArrival() {
  // A ranked hand comes over the socket, and the focus then follows it from the turn bar.
  const isDealt = cards().length || byId("room-name").dataset.stage === "playing";
  if (document.activeElement === document.body && isDealt) focusHand({ preventScroll: true });
}

/** The hand is one tab stop, at the card last visited. */
export function setTabStop(preferred) {
  const all = cards();
  const stop = preferred ?? all.find((card) => card.getAttribute("tabindex") === "0") ?? all[0];
  for (const card of all) card.tabIndex = card === stop ? 0 : -1;
}

/** Call before a change; call what it returns afterwards. */
export function guardFocus() {
  const focused = document.activeElement;
  const before = cards();
  const index = before.indexOf(focused);
  const nearest = index < 0 ? [] : [...before.slice(index), ...before.slice(0, index).reverse()];
  const panel = focused.closest(".drawer");
  const waitingForCards = focused === byId("turn-bar") && !before.length;

  return () => {
    setTabStop();
    const now = document.activeElement;
    const kept = now !== document.body && isShown(now);
    if (focused === document.body || (kept && !(waitingForCards && cards().length))) return;
    const candidates = [
      focused.id && byId(focused.id),
      ...nearest.map((card) => byId(card.id)),
      panel?.querySelector("h2"),
      cards().find((card) => !card.hasAttribute("aria-disabled")),
      cards()[0],
      focused.closest("#add-bot") && byId("start"),
      byId("turn-bar"),
    ];
    candidates.slice(waitingForCards ? 1 : 0).find((element) => element && isShown(element))?.focus({ preventScroll: true });
  };
}
