// A live room's page: the table, its socket, and what needs other people.
import { announce } from "../table/announcer.js";
import { clearDraft, listenToChat, showHistory, showNew } from "./chat.js";
import { mentionTheKeys } from "./commands.js";
import { connect } from "./connection.js";
import { listenToControls } from "./controls.js";
import { mindTheKeyboard } from "./keyboard.js";
import { showReply } from "./notices.js";
import { byId, room } from "../table/page.js";
import { hear, sitDown } from "./playing.js";
import { listenToReports } from "./reporting.js";
import { shown, whenDrawn } from "./updates.js";

// A ranked page is given its game only once its socket is open.
let isGameDue = byId("room-name").dataset.stage === "playing" && !byId("hand").children.length;

function receive(message) {
  if (message.game && isGameDue) whenDrawn().then(mentionTheKeys);
  isGameDue &&= !message.game;
  hear(message);
  if (message.chat) showNew(message.chat);
  if (message.chat_history) showHistory(message.chat_history);
  if (message.chat_sent) clearDraft(message.chat_sent);
}

const first = JSON.parse(byId("first-update").textContent);
const send = connect(first, receive);
const line = { send };
sitDown(first, (message) => line.send(message));
if ("shared" in room.dataset) {
  import("./passing.js").then(({ passAround }) => passAround(line), () => showReply(byId("share-body").dataset.unloaded));
}
mindTheKeyboard();
listenToChat(send);
listenToControls();
listenToReports();
// Under People, a kept room has its calls to the table.
byId("folk").addEventListener("opened", () => byId("gathering").children.length && import("../calling.js"));
byId("share").addEventListener("opened", () => {
  const body = byId("share-body");
  body.textContent = body.dataset.wait;
  // A browser may not ask again for a module that it has failed to fetch.
  const fail = () => announce((body.textContent = body.dataset.unloaded));
  import("../share/sheet.js").then(({ refreshShare }) => refreshShare(), fail);
});
byId("seating")?.addEventListener("opened", () => {
  const body = byId("seating-body");
  const fail = () => announce((body.textContent = body.dataset.unloaded));
  import("../seating/sheet.js").then(({ refreshSeating }) => refreshSeating(), fail);
});
byId("known")?.addEventListener("opened", () => {
  const body = byId("known-body");
  const fail = () => announce((body.textContent = body.dataset.unloaded));
  import("../coach/sheet.js").then(({ followKnowledge, fetchedPanel }) => followKnowledge({ panel: fetchedPanel, shown, tell: announce }), fail);
});
