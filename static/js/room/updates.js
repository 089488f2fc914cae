// Draws the server's updates in order, leaving a finished trick on show for its full time.
import { forgetPost } from "../posts.js";
import { playSound } from "../sounds.js";
import { announce, forgetWaiting, volume } from "../table/announcer.js";
import { unchoose } from "./choosing.js";
import { setClock } from "./clock.js";
import { tellMoves, tellTurn } from "./commentary.js";
import { shutUnlessInUse } from "./drawers.js";
import { guardFocus } from "./focus.js";
import { carryOutChoice, showPlayable } from "./hand.js";
import { fitHand } from "./holding.js";
import { keepLandingShort } from "./landing.js";
import { clearLatest, showLatest } from "./latest.js";
import { listAsShown, listPlayableFirst } from "./listing.js";
import { deal, watchCards } from "../table/motion.js";
import { clearReply, dropOutdatedNotice } from "./notices.js";
import { hideRecap, showRecap } from "./recap.js";
import { appendTo, byId, isMyTurn, morph, room, strings } from "../table/page.js";
import { markWhatIsNew } from "./unread.js";

const MOVES_LISTED = 400;

/** The position on show, which goes with every move so that a late click is refused. */
export const shown = { game: "", seq: 0 };
export const lastMove = () => toldLast;

const turnInTitle = `● ${strings.yourTurn} · `;
let drawing = Promise.resolve();
let wasMyTurn = false;
let toldLast = "";
let advised = [];
let recapsWaiting = 0;
let endHold;

/** A shared phone has the last word on whether a hand is drawn. */
export const editing = { beforeDrawing: (update) => update };
export const whenDrawn = () => drawing;

export function queueUpdate(update) {
  const receivedAt = performance.now();
  // Whatever is still waiting is old news, and the recap tells it.
  if (update.recap) {
    recapsWaiting++;
    endHold?.();
    forgetWaiting();
  }
  drawing = drawing.then(() => draw(editing.beforeDrawing(update), receivedAt)).catch(reportError);
  return drawing;
}

async function draw(update, receivedAt) {
  if (update.recap) recapsWaiting--;
  const { game = "", seq = 0, html = {}, clock = [] } = update;
  const { say = [], cues = [], hold = 0 } = recapsWaiting ? hushed(update) : update;
  const focused = document.activeElement;
  const restoreFocus = guardFocus();
  const dealt = cues.includes("deal");
  const moved = game !== shown.game || seq !== shown.seq;
  const hadCards = holdsCards();
  const moveCards = watchCards("trick" in html);
  if ("hand" in html || "why" in html) listAsShown();
  await morph(html);
  Object.assign(shown, { game, seq });
  fitHand();
  if (dealt || update.recap) unchoose();
  if ("people" in html) dropOutdatedNotice();
  if ("people" in html || dealt) forgetPost();
  showPlayable();
  listPlayableFirst();
  restoreFocus();
  keepLandingShort(focused);
  markWhatIsNew();
  if (dealt) shutUnlessInUse();
  if (dealt) deal();
  else if (moved) moveCards(cues.includes("end") ? 0 : hold);
  if (moved) clearReply();
  if (dealt || cues.includes("end") || (hadCards && !holdsCards())) hideRecap();
  if (dealt || cues.includes("end") || update.recap) clearLatest();
  carryOutChoice();
  if (update.latest && !recapsWaiting) showLatest(...update.latest);
  if (update.recap) showRecap(update.recap);
  if (update.summary) announce(update.summary);
  tell(say, moved && seq > 0 && !update.recap, hold);
  setClock(clock, receivedAt);
  for (const cue of cues) playSound(cue, volume);
  signalTurn(moved, say.length > 0 || "summary" in update);
  // Timers crawl in a hidden tab, where nobody is reading the trick anyway.
  if (hold && !document.hidden && !recapsWaiting) await new Promise((end) => setTimeout((endHold = end), hold));
  if (update.then) await morph(update.then);
}

const holdsCards = () => byId("hand").children.length > 0;

/** Its moves are listed, and no more. */
const hushed = ({ say = [] }) => ({ say: say.map(([text]) => [text, Infinity]) });

function tell(lines, isMove, hold) {
  tellMoves(lines, hold);
  if (isMove && lines.length) toldLast = lines.map(([text]) => text).join(" ");
  const items = lines.map(([text]) => Object.assign(document.createElement("li"), { textContent: text }));
  appendTo(byId("move-list"), items, MOVES_LISTED);

  const advice = [...document.querySelectorAll("[data-announce]")].map((p) => p.textContent);
  for (const text of advice) {
    if (!advised.includes(text)) announce(text, 1, { isTrue: () => advised.includes(text) });
  }
  advised = advice;
}

function signalTurn(moved, isSaid) {
  const mine = isMyTurn();
  document.title = (mine ? turnInTitle : "") + document.title.replace(turnInTitle, "");
  if (mine && (moved || !wasMyTurn)) {
    // The end of a pause, or a seat taken back, gives the turn with no move to announce it.
    if (!moved && !isSaid) tellTurn(byId("status").querySelector("b").textContent);
    playSound("turn", volume);
    if ("vibrate" in room.dataset && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }
  wasMyTurn = mine;
}
