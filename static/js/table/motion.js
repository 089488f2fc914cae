// Cards travel: dealt, played from their seat, swept away, picked up.
import { showGetaway, showTochoo } from "./moments.js";
import { byId } from "./page.js";

const SWEEP_MS = 400;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const heldCards = () => [...document.querySelectorAll("#hand .card, #hands .card")];
const plays = () => [...byId("trick").children];
const cardOf = (play) => play.querySelector(".card").ariaLabel.split(",")[0];
const seatsAway = () => [...document.querySelectorAll("#seats > [data-fate=away]")];
const seatBox = (place) => byId(`seat-${place}`).firstElementChild?.getBoundingClientRect();

let sweepTimer;

function offset(element, box) {
  const own = element.getBoundingClientRect();
  const across = box.x + box.width / 2 - (own.x + own.width / 2);
  const down = box.y + box.height / 2 - (own.y + own.height / 2);
  return `${across}px ${down}px`;
}

function arrive(element, box, { scale = 0.4, delay = 0 } = {}) {
  if (reduced.matches || !box) return;
  const from = { translate: offset(element, box), scale, opacity: scale < 1 ? 0 : 1, offset: 0 };
  element.animate([from], { duration: 280, delay, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" });
}

export function deal() {
  const middle = byId("trick").getBoundingClientRect();
  const dealt = [...heldCards(), ...document.querySelectorAll("#seats b")];
  dealt.forEach((card, index) => arrive(card, middle, { delay: index * 30 }));
}

/** Call before drawing a new trick or hand; call what it returns afterwards. */
export function watchCards(trickChanges) {
  const trick = byId("trick");
  const onTable = "goesTo" in trick.dataset ? 0 : plays().length;
  const held = new Map(heldCards().map((card) => [card.ariaLabel, card.getBoundingClientRect()]));
  const wereAway = seatsAway();
  if (trickChanges) {
    clearTimeout(sweepTimer);
    for (const play of plays()) for (const animation of play.getAnimations()) animation.cancel();
  }

  return (hold) => {
    const finished = "goesTo" in trick.dataset;
    if (trickChanges) {
      if (trick.dataset.cry && !reduced.matches) showTochoo();
      for (const play of plays().slice(onTable)) {
        const fromHand = held.get(cardOf(play));
        arrive(play, fromHand ?? seatBox(play.classList[0]), { scale: fromHand ? 1 : 0.4 });
      }
      if (finished && hold && !reduced.matches) sweepTimer = setTimeout(sweep, hold - SWEEP_MS);
    }
    if (!reduced.matches) seatsAway().filter((seat) => !wereAway.includes(seat)).forEach(showGetaway);
    const gained = heldCards().filter((card) => !held.has(card.ariaLabel));
    gained.forEach((card, index) => arrive(card, trick.getBoundingClientRect(), { delay: index * 30 }));
  };
}

function sweep() {
  const trick = byId("trick");
  const felt = trick.closest(".felt").getBoundingClientRect();
  const offTheTable = new DOMRect(felt.right - 40, felt.top + 20);
  const target = trick.dataset.goesTo === "discards" ? offTheTable : seatBox(trick.dataset.goesTo);
  for (const play of plays()) {
    const to = { translate: offset(play, target), scale: 0.3, opacity: 0 };
    play.animate([to], { duration: SWEEP_MS, easing: "ease-in", fill: "forwards" });
  }
  sweepTimer = setTimeout(() => (trick.dataset.swept = ""), SWEEP_MS);
}
