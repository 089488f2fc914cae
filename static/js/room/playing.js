// A table that is played at, whether its game is on the server or on this device.
import "../device/installing.js";
import { announce } from "../table/announcer.js";
import { listenToCommands } from "../table/commands.js";
import { fitFelt } from "../table/fitting.js";
import { byId, room } from "../table/page.js";
import { keepAwake } from "./awake.js";
import { ROOM_COMMANDS, mentionTheKeys, showSwitches } from "./commands.js";
import { listenToDrawers } from "./drawers.js";
import { focusHandOnArrival, guardFocus } from "./focus.js";
import { listenToHand, showHint } from "./hand.js";
import { stepOff } from "./landing.js";
import { clearLatest, showLatest } from "./latest.js";
import { dismissNotice, showNotice, showReply } from "./notices.js";
import { hideRecap } from "./recap.js";
import { guardTaps } from "./settling.js";
import { queueUpdate, shown } from "./updates.js";

/** What is told besides updates. */
export function hear(message) {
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
}

async function openOwnSettings({ currentTarget: opener }) {
  const sheet = byId("own-settings");
  if (opener.ariaBusy) return;
  opener.ariaBusy = "true";
  await htmx.ajax("GET", opener.dataset.url, { target: sheet, source: sheet });
  // A browser does not try a failed import again, so the settings' own page stands in.
  const toThePage = () => location.assign(opener.dataset.url);
  if (sheet.firstElementChild) {
    await import("./own-settings.js").then(({ show }) => show(opener, showSwitches), toThePage);
  }
  opener.ariaBusy = null;
}

function closeNotice() {
  const restoreFocus = guardFocus();
  dismissNotice();
  restoreFocus();
}

/** `first` is the update whose fragments are on the page already. `send` is given each move. */
export function sitDown(first, send) {
  /** Whoever moves has read what was on the felt. */
  function move(message) {
    hideRecap();
    clearLatest();
    send({ ...message, ...shown });
  }

  queueUpdate({ ...first, html: {}, cues: first.game && !first.seq ? ["deal"] : [] }).then(() => {
    focusHandOnArrival();
    if (first.game) mentionTheKeys();
  });
  fitFelt();
  listenToDrawers();
  listenToHand((card) => {
    dismissNotice();
    stepOff(byId(`c${card}`));
    move({ do: "play", card });
  });
  listenToCommands(ROOM_COMMANDS);
  showSwitches();
  keepAwake();
  byId("open-settings").addEventListener("click", openOwnSettings);
  byId("notice").lastElementChild.addEventListener("click", closeNotice);
  room.addEventListener("click", ({ target, detail }) => {
    const action = target.closest("[data-do]")?.dataset.do;
    if (action && detail < 2) move({ do: action });
  });
  guardTaps();
}
