// The room page: connects the socket to the parts that draw, speak and listen.
import { announce } from "../table/announcer.js";
import { clearDraft, listenToChat, showHistory, showNew } from "./chat.js";
import { listenToCommands } from "../table/commands.js";
import { ROOM_COMMANDS, showSwitches, suggestSlowBots } from "./commands.js";
import { connect } from "./connection.js";
import { listenToControls } from "./controls.js";
import { focusHand, focusHandOnArrival } from "./focus.js";
import { listenToHand, showHint } from "./hand.js";
import { showNotice, showReply } from "./notices.js";
import { byId } from "../table/page.js";
import { hideRecap } from "./recap.js";
import { listenToReports } from "./reporting.js";
import { queueUpdate, shown, whenDrawn } from "./updates.js";

// A ranked page is given its game only once its socket is open.
let isGameDue = byId("room-name").dataset.stage === "playing" && !byId("hand").children.length;

function receive(message) {
  if (message.game && isGameDue) whenDrawn().then(suggestSlowBots);
  isGameDue &&= !message.game;
  if (message.refused) showReply(message.refused);
  if (message.hint?.game === shown.game && message.hint.seq === shown.seq) showHint(message.hint);
  if (message.notice) showNotice(message.notice, message.about);
  if (message.news) announce(...message.news);
  if (message.chat) showNew(message.chat);
  if (message.chat_history) showHistory(message.chat_history);
  if (message.chat_sent) clearDraft(message.chat_sent);
}

const first = JSON.parse(byId("first-update").textContent);
queueUpdate({ ...first, cues: first.game && !first.seq ? ["deal"] : [] }).then(() => {
  focusHandOnArrival();
  if (first.game) suggestSlowBots();
});
const send = connect(first, receive);

listenToHand((card) => {
  hideRecap();
  send({ do: "play", card, ...shown });
});
listenToChat(send);
listenToCommands(ROOM_COMMANDS);
showSwitches();
listenToControls();
listenToReports();
byId("actions").addEventListener("click", ({ target, detail }) => {
  const action = target.closest("[data-do]")?.dataset.do;
  if (!action || detail > 1) return;
  hideRecap();
  send({ do: action, ...shown });
});
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  focusHand();
});
