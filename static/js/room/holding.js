// Fits any number of cards into the hand's box, which never changes size.
import { byId } from "../table/page.js";

// In card widths: a card's height, and how much of a covered one must show for its index to be read.
const HEIGHT = 1.4;
const LEAST_ACROSS = 0.62;
const LEAST_DOWN = 0.85;
const GAP = 4;
const FINGER = 46;
const MOST_ROWS = 7;
const WIDEST = 118;

function inRows(rows, count, { width, height, widest }) {
  const columns = Math.ceil(count / rows);
  const card = Math.min(widest, width / (1 + (columns - 1) * LEAST_ACROSS), height / (HEIGHT + (rows - 1) * LEAST_DOWN));
  const step = (size, room, many) => Math.min(size + GAP, many > 1 ? (room - size) / (many - 1) : Infinity);
  const [across, down] = [step(card, width, columns), step(card * HEIGHT, height, rows)];
  return { rows, columns, card, across, down, target: Math.min(across, down, FINGER) };
}

/** The fewest rows that give each card a finger's room, or else the most room that there is. */
function bestFit(count, box) {
  const fits = Array.from({ length: Math.min(count, MOST_ROWS) }, (_, index) => inRows(index + 1, count, box));
  return fits.reduce((best, fit) => (fit.target > best.target ? fit : best));
}

export function fitHand() {
  const holder = byId("holder");
  const count = byId("hand").children.length;
  if (!count || !holder.clientHeight) return;
  const style = getComputedStyle(holder);
  const width = holder.clientWidth - 2 * parseFloat(style.paddingLeft) - 1;
  const height = holder.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  const widest = Math.min(width / 4.6, WIDEST) * style.getPropertyValue("--card-scale");
  const fit = bestFit(count, { width, height, widest });
  for (const length of ["card", "across", "down"]) holder.style.setProperty(`--${length}`, `${fit[length]}px`);
  holder.style.setProperty("--columns", fit.columns);
  holder.toggleAttribute("data-js-one-column", count * FINGER <= height);
  holder.toggleAttribute("data-js-one-row", fit.rows === 1);
}

export function keepHandFitted() {
  fitHand();
  new ResizeObserver(fitHand).observe(byId("holder"));
}
