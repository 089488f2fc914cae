// The game's two big moments. Without motion, the stamp and the words still tell of them.
import { byId } from "./page.js";

const PETALS = 14;
const AFTER_THE_CARD_MS = 240;

/** A mark on the felt, over the middle of `element`, that lasts as long as its animation. */
function spark(element, className, keyframes, timing) {
  const felt = element.closest(".felt");
  const [cloth, box] = [felt.getBoundingClientRect(), element.getBoundingClientRect()];
  const mark = Object.assign(document.createElement("span"), { className });
  mark.style.left = `${box.x + box.width / 2 - cloth.x - felt.clientLeft}px`;
  mark.style.top = `${box.y + box.height / 2 - cloth.y - felt.clientTop}px`;
  mark.style.opacity = 0;
  felt.append(mark);
  mark.animate(keyframes, { easing: "cubic-bezier(.1,.7,.3,1)", ...timing }).onfinish = () => mark.remove();
}

/** The card is slapped down, and the table jumps. */
export function showTochoo() {
  const card = byId("trick").lastElementChild;
  const spreading = { transform: ["scale(.6)", "scale(5)"], opacity: [1, 0] };
  for (const lag of [0, 140]) spark(card, "spark wave", spreading, { duration: 900, delay: AFTER_THE_CARD_MS + lag });
  const jolts = [0, 5, -4, 3, -1, 0].map((pixels) => ({ transform: `translateY(${pixels}px)` }));
  card.closest(".felt").animate(jolts, { duration: 340, delay: AFTER_THE_CARD_MS });
}

/** Flowers are thrown over the seat, and twice as many over the reader's own. */
export function showGetaway(seat) {
  const label = seat.querySelector("em");
  const petals = seat.id === "seat-s" ? 2 * PETALS : PETALS;
  for (let petal = 0; petal < petals; petal++) {
    const turn = `rotate(${(petal * 360) / petals}deg)`;
    const reach = (1 + (petal % 3) * 0.45) * (petals / PETALS);
    const flight = { transform: [`${turn} scale(.3)`, `${turn} translateX(${reach}em) rotate(200deg)`], opacity: [1, 1, 1, 1, 0] };
    spark(label, "spark", flight, { duration: 1700, delay: AFTER_THE_CARD_MS });
  }
  label.animate({ transform: ["scale(0)", "scale(1.7)", "scale(1)"] }, { duration: 700, easing: "ease-out" });
}
