// Keeps speech up with the table. A screen reader cannot be asked where it has got to, nor be
// stopped, so it is given a line only when it should have finished the last.
import { announce, cutShort, editWith, isWanted, msLeft, msToSay, waiting } from "../table/announcer.js";
import { byId, isMyTurn, room } from "../table/page.js";

// Details of games/tableview/narration.py.
const TURN = 0;
const ROUTINE = 3;
// How long the turn may have to wait for a line that has begun, and for all that is before it.
const PATIENCE_MS = 1700;
const IN_ORDER_MS = 900;
// How soon after one card the next is likely.
const NEXT_CARD_MS = 900;
const SLOW_CARD_MS = 2600;
const MOST_CARDS_BEHIND = 4;
const LONGEST_WHOLE_MS = 3800;
const PHRASE = /\S.{8,26}[.!?:,،۔।](?=\s|$)|\S.{0,26}(?=\s|$)|\S+/gsu;

let nextCardAt = 0;
let positions = 0;
let turns = 0;
let held = [];

const total = (lines) => lines.reduce((sum, { text }) => sum + msToSay(text), 0);
const isRoutine = (line) => line.detail === ROUTINE;
const isPlaying = () => byId("status").dataset.turn !== undefined;

function drop(isSpare) {
  waiting.splice(0, Infinity, ...waiting.filter((line) => !isSpare(line)));
}

/** `lines` are those of one update, which stays on show for `hold` milliseconds. */
export function tellMoves(lines, hold) {
  const wasHeld = held;
  held = [...byId("hand").children].map((card) => card.ariaLabel);
  if (!lines.length) return;
  const isSlow = room.dataset.pace === "slow" || "byEar" in room.dataset;
  const cards = [...byId("trick").querySelectorAll(".card")].map((card) => card.ariaLabel.split(", ")[0]);
  nextCardAt = performance.now() + hold + (isSlow ? SLOW_CARD_MS : NEXT_CARD_MS);
  positions++;
  for (const [text, detail] of lines) {
    const card = detail === ROUTINE && cards.find((name) => text.includes(name));
    // They know what they played, and a screen reader is busy with the card that has the focus now.
    const isKnown = wasHeld.includes(card) && msLeft() > PATIENCE_MS && !isSlow;
    // They have played on without waiting for the cards before.
    if (wasHeld.includes(card) && total(waiting) > IN_ORDER_MS) drop(isRoutine);
    if (detail === TURN) tellTurn(text);
    else if (!isKnown) announce(text, detail, { isMove: true, card });
  }
}

/** The turn goes first, then the card to beat, and then whatever speech had not reached. */
export function tellTurn(text) {
  const number = ++turns;
  const turn = { isTrue: () => number === turns && isMyTurn() };
  const isBehind = msLeft() + total(waiting) > IN_ORDER_MS;
  if (!isBehind && isWanted(ROUTINE)) return announce(text, TURN);

  if (msLeft() > PATIENCE_MS) cutShort();
  const top = byId("trick").querySelector(":not([data-goes-to]) > .top");
  const label = top?.querySelector(".card").ariaLabel;
  const highest = top ? [{ ...turn, text: `${top.firstElementChild.textContent}: ${label}.` }] : [];
  const cardsAndMoments = (line) => line.isMove && (!isRoutine(line) || (line.card && !label?.startsWith(line.card)));
  const missed = waiting.filter(cardsAndMoments);
  for (const line of missed) line.isLate = line === missed[0];
  drop((line) => line.isMove);
  waiting.unshift(...highest, ...missed);
  announce(text, TURN, turn);
  waiting.unshift(waiting.pop());
}

/** Says less, for as long as there is more to say than there is time for. */
function shorten(time) {
  const isLong = () => total(waiting) > time;
  const cards = waiting.filter((line) => line.card);
  if (isLong()) for (const line of cards) line.text = `${line.card}.`;
  if (isLong()) drop((line) => isRoutine(line) && !line.card && line !== waiting.at(-1));
  if (isLong() && !isMyTurn()) drop((line) => cards.slice(0, -MOST_CARDS_BEHIND).includes(line));
}

/** Makes the first waiting line the one to say. False if it is too soon to say it. */
function edit() {
  drop((line) => line.isTrue?.() === false);
  // Once the game is over nothing is urgent, and a reader that has it all can be stopped by a key.
  if (!isPlaying()) {
    shorten(IN_ORDER_MS * 10);
    return true;
  }
  // The guess may be too long, so the turn never waits for it.
  if (msLeft() > 0) return waiting[0]?.detail === TURN;
  const untilCard = Math.max(0, nextCardAt - performance.now());
  shorten(isMyTurn() ? SLOW_CARD_MS : Math.max(0, untilCard - NEXT_CARD_MS) + PATIENCE_MS);
  const [line] = waiting;
  if (!line) return false;
  if (!isMyTurn() && byId("hand").children.length && msToSay(line.text) > untilCard + PATIENCE_MS) {
    // The next card may bring the turn. If it does not, there is most time just after it.
    line.metAt ??= positions;
    if (line.metAt === positions && untilCard > 0 && untilCard < NEXT_CARD_MS * 0.8) return false;
    if (!line.isMove && !line.isTrue && msToSay(line.text) > LONGEST_WHOLE_MS) {
      waiting.splice(0, 1, ...line.text.match(PHRASE).map((text) => ({ text })));
    }
  }
  if (line.isLate && isMyTurn()) line.text = `${byId("announcer").dataset.beforeThat} ${line.text}`;
  line.isLate = false;
  return true;
}

editWith(edit);
