// Two people on one phone. The server sends a hand only once it is asked for. This takes it off the page at once.
import { announce, forgetWaiting } from "../table/announcer.js";
import { byId, morph, room } from "../table/page.js";
import { unchoose } from "./choosing.js";
import { guardFocus } from "./focus.js";
import { clearLatest } from "./latest.js";
import { clearReply } from "./notices.js";
import { editing } from "./updates.js";

const MOVES = ["play", "ask", "give", "refuse", "take", "offer", "accept", "decline"];

// Whose hand was asked for, whose is on the page, and the fragments that would cover it.
let wanted = null;
let holder = null;
let cover = null;

/** All that could still name one of the holder's cards. */
function forgetHand() {
  if (!holder) return;
  holder = null;
  unchoose();
  clearLatest();
  clearReply();
  forgetWaiting();
  byId("announcer").replaceChildren();
}

async function coverNow() {
  wanted = null;
  if (!holder) return;
  const restoreFocus = guardFocus();
  forgetHand();
  byId("hand").replaceChildren();
  await morph(cover);
  restoreFocus();
}

/** An update may have been on its way, or waiting to be drawn, as the hand was covered. */
function withoutUnwantedHand(update) {
  const isWanted = update.holder === wanted && !document.hidden;
  if (!isWanted || update.holder !== holder) forgetHand();
  if (!update.holder) return update;
  if (!isWanted) return { ...update, html: { ...update.html, ...update.cover } };
  ({ holder, cover } = update);
  return { ...update, summary: update.for_holder ?? update.summary };
}

/** `line.send` then speaks for whoever holds the phone. */
export function passAround(line) {
  const { send } = line;
  function putAway() {
    if (wanted) send({ do: "cover" });
    return coverNow();
  }

  editing.beforeDrawing = withoutUnwantedHand;
  line.send = (message) => {
    send(holder ? { ...message, as: holder } : message);
    if (MOVES.includes(message.do)) coverNow();
  };
  room.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-uncover]");
    if (button) send({ do: "uncover", as: (wanted = Number(button.dataset.uncover)) });
    if (target.closest("#cover")) putAway().then(() => announce(byId("onlooker").firstElementChild.textContent));
  });
  document.addEventListener("visibilitychange", () => document.hidden && putAway());
  addEventListener("pagehide", coverNow);
  room.dataset.jsPassing = "";
}
