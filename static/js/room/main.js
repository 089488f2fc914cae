// The room page: connects the socket to the parts that draw, speak and listen.
import { reloadIfOutdated } from "../version.js";
import { announce } from "../table/announcer.js";
import { allowResend, clearDraft, listenToChat, showHistory, showNew } from "./chat.js";
import { listenToCommands } from "../table/commands.js";
import { ROOM_COMMANDS, showSwitches, suggestSlowBots } from "./commands.js";
import { listenToControls } from "./controls.js";
import { focusHand, focusHandOnArrival } from "./focus.js";
import { listenToHand, showHint, unmarkCards } from "./hand.js";
import { showNotice, showReply } from "./notices.js";
import { byId, room, strings } from "../table/page.js";
import { listenToReports } from "./reporting.js";
import { connect, send } from "./socket.js";
import { queueUpdate, shown } from "./updates.js";

let navigatingAway = false;

function sendOrExplain(message) {
  const sent = send(message);
  if (!sent) showReply(strings.notSent);
  return sent;
}

function receive(message) {
  if (message.version) queueUpdate(message);
  if (message.refused) {
    unmarkCards();
    allowResend();
    showReply(message.refused);
  }
  if (message.hint?.game === shown.game && message.hint.seq === shown.seq) showHint(message.hint);
  if (message.notice) showNotice(message.notice, message.about);
  if (message.news) announce(...message.news);
  if (message.chat) showNew(message.chat);
  if (message.chat_history) showHistory(message.chat_history);
  if (message.chat_sent) clearDraft(message.chat_sent);
}

function setOffline(offline) {
  room.toggleAttribute("data-live", !offline);
  if (offline === "offline" in room.dataset) return;
  room.toggleAttribute("data-offline", offline);
  announce(offline ? strings.lostConnection : strings.reconnected);
  allowResend();
  if (offline) unmarkCards();
  else reloadIfOutdated();
}

const first = JSON.parse(byId("first-update").textContent);
queueUpdate({ ...first, cues: first.game && !first.seq ? ["deal"] : [] }).then(() => {
  focusHandOnArrival();
  if (first.game) suggestSlowBots();
});

listenToHand((card) => sendOrExplain({ do: "play", card, ...shown }));
listenToChat(sendOrExplain);
listenToCommands(ROOM_COMMANDS);
showSwitches();
listenToControls();
listenToReports();
byId("actions").addEventListener("click", ({ target, detail }) => {
  const action = target.closest("[data-do]")?.dataset.do;
  if (action && detail < 2) sendOrExplain({ do: action, ...shown });
});
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  focusHand();
});
byId("post").addEventListener("submit", () => (navigatingAway = true));
document.addEventListener("unsent", () => (navigatingAway = false));

connect(room.dataset.socket, `?game=${first.game}&seq=${first.seq}`, {
  onMessage: receive,
  onUp: () => setOffline(false),
  onDown: () => navigatingAway || setOffline(true),
  // The page that comes back says why.
  onRemoved: () => navigatingAway || location.reload(),
});
