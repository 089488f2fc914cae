// The room page: connects the socket to the parts that draw, speak and listen.
import "../device/installing.js";
import { announce } from "../table/announcer.js";
import { clearDraft, listenToChat, showHistory, showNew } from "./chat.js";
import { listenToCommands } from "../table/commands.js";
import { ROOM_COMMANDS, showSwitches, mentionTheKeys } from "./commands.js";
import { connect } from "./connection.js";
import { listenToControls } from "./controls.js";
import { listenToDrawers } from "./drawers.js";
import { fitFelt } from "../table/fitting.js";
import { focusHandOnArrival } from "./focus.js";
import { listenToHand, showHint } from "./hand.js";
import { mindTheKeyboard } from "./keyboard.js";
import { stepOff } from "./landing.js";
import { clearLatest, showLatest } from "./latest.js";
import { dismissNotice, showNotice, showReply } from "./notices.js";
import { byId, room } from "../table/page.js";
import { hideRecap } from "./recap.js";
import { listenToReports } from "./reporting.js";
import { guardTaps } from "./settling.js";
import { queueUpdate, shown, whenDrawn } from "./updates.js";

// A ranked page is given its game only once its socket is open.
let isGameDue = byId("room-name").dataset.stage === "playing" && !byId("hand").children.length;

function receive(message) {
  if (message.game && isGameDue) whenDrawn().then(mentionTheKeys);
  isGameDue &&= !message.game;
  if (message.refused) showReply(message.refused);
  if (message.hint?.game === shown.game && message.hint.seq === shown.seq) showHint(message.hint);
  if (message.notice) {
    showNotice(message.notice, message.about);
    announce(message.notice);
  }
  if (message.news) {
    showLatest(message.news[0]);
    announce(...message.news);
  }
  if (message.chat) showNew(message.chat);
  if (message.chat_history) showHistory(message.chat_history);
  if (message.chat_sent) clearDraft(message.chat_sent);
}

const first = JSON.parse(byId("first-update").textContent);
queueUpdate({ ...first, cues: first.game && !first.seq ? ["deal"] : [] }).then(() => {
  focusHandOnArrival();
  if (first.game) mentionTheKeys();
});
const send = connect(first, receive);

/** Whoever moves has read what was on the felt. */
function move(message) {
  hideRecap();
  clearLatest();
  send({ ...message, ...shown });
}

fitFelt();
listenToDrawers();
mindTheKeyboard();
listenToHand((card) => {
  dismissNotice();
  stepOff(byId(`c${card}`));
  move({ do: "play", card });
});
listenToChat(send);
listenToCommands(ROOM_COMMANDS);
showSwitches();
listenToControls();
listenToReports();
room.addEventListener("click", ({ target, detail }) => {
  const action = target.closest("[data-do]")?.dataset.do;
  if (action && detail < 2) move({ do: action });
});
guardTaps();
byId("share").addEventListener("opened", () => {
  const body = byId("share-body");
  body.textContent = body.dataset.wait;
  // A browser may not ask again for a module that it has failed to fetch.
  const fail = () => announce((body.textContent = body.dataset.unloaded));
  import("../share/sheet.js").then(({ refreshShare }) => refreshShare(), fail);
});
