// A tap is meant for what was there a moment ago. So a control that has just appeared, moved,
// changed its meaning or been uncovered takes none until it has been seen. Keys are not affected.
import { byId, isShown, room } from "../table/page.js";

const SETTLE_MS = 450;
// Nobody answers their turn this soon, so such a tap was meant only to choose a card.
const REACTION_MS = 250;
const CONTROLS = ":is(button, a, select):not(.bar *, .scroller *, #readouts *)";
const CHANGES = ["hidden", "data-due", "data-layout", "data-playable", "data-js-expanded", "data-js-open"];

const settlesAt = new WeakMap();
let known = new Map();
let pressedAt = null;
let mightPlay = false;

// Cards overlap, so a tap that passed through one would reach the next.
const unitOf = (control) => control.closest("#hand") ?? control;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** By offsets, which neither scrolling nor an animation changes. */
function lookOf(control) {
  let [left, top] = [0, 0];
  for (let part = control; part; part = part.offsetParent) [left, top] = [left + part.offsetLeft, top + part.offsetTop];
  return [left, top, control.offsetWidth, control.id, control.dataset.do, control.textContent].join();
}

function survey() {
  const controls = [...room.querySelectorAll(CONTROLS)].filter(isShown);
  const now = new Map(controls.map((each) => [each, { look: lookOf(each), box: each.getBoundingClientRect() }]));
  const vacated = [...known].filter(([control, { look }]) => now.get(control)?.look !== look);
  for (const [control, { look, box }] of now) {
    const isUncovered = vacated.some(([, was]) => overlap(was.box, box));
    if (isUncovered || known.get(control)?.look !== look) unsettle(unitOf(control));
  }
  known = now;
  const mayPlay = byId("why").dataset.playable !== "";
  if (mayPlay && !mightPlay) unsettle(byId("hand"), REACTION_MS);
  mightPlay = mayPlay;
}

function unsettle(unit, ms = SETTLE_MS) {
  const at = performance.now() + ms;
  if (settlesAt.get(unit) > at) return;
  settlesAt.set(unit, at);
  unit.dataset.jsSettling = "";
  setTimeout(() => settlesAt.get(unit) === at && delete unit.dataset.jsSettling, ms);
}

/** A finger that came down before the change, or during the wait, may lift after it. */
function dropStaleTap(event) {
  const control = event.target.closest(CONTROLS);
  const isStale = pressedAt !== null && control && settlesAt.get(unitOf(control)) > pressedAt;
  pressedAt = null;
  if (!isStale) return;
  event.preventDefault();
  event.stopPropagation();
}

export function guardTaps() {
  survey();
  new MutationObserver(survey).observe(room, { subtree: true, childList: true, characterData: true, attributeFilter: CHANGES });
  new ResizeObserver(survey).observe(room);
  addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
  for (const type of ["pointercancel", "keydown"]) addEventListener(type, () => (pressedAt = null), true);
  addEventListener("click", dropStaleTap, true);
}
