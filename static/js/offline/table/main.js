// The room's page, with its game on this device.
import { reader } from "./reader.js";
import { followKnowledge } from "../../coach/sheet.js";
import { markSent } from "../../room/hand.js";
import { hear, sitDown } from "../../room/playing.js";
import { shown, whenDrawn } from "../../room/updates.js";
import { announce } from "../../table/announcer.js";
import { byId, morph, room } from "../../table/page.js";
import { titleOf } from "./fragments.js";
import { isStillIn } from "./games.js";
import { handbook } from "./handbook.js";
import { openHost } from "./host.js";
import { openKeeping } from "./keeping.js";
import { openTable } from "./opening.js";
import { answerPosts } from "./posts.js";
import { openShowing } from "./showing.js";
import { whatIsKnown } from "./updates.js";
import { wasOpenedByAnother } from "./visit.js";

/** A second tap on the same thing adds nothing, and a card stays lifted until the table shows its move. */
function senderTo(act) {
  const waiting = new Set();
  return async (message) => {
    const text = JSON.stringify(message);
    if (waiting.has(text)) return;
    waiting.add(text);
    if (message.card) markSent(message.card);
    await act(message);
    await whenDrawn();
    waiting.delete(text);
    if (message.card) markSent();
  };
}

function explain(reason) {
  document.body.className = "";
  room.replaceWith(byId("unopened").content);
  for (const words of document.querySelectorAll("[data-reason]")) words.hidden = words.dataset.reason !== reason;
  byId("unopened-heading").focus();
}

async function begin() {
  const kind = new URLSearchParams(location.search).has("lesson") ? "lesson" : "bots";
  const kept = openKeeping(reader.key, kind);
  const found = await openTable(kept);
  const isNotTheirs = found === "resumed" && wasOpenedByAnother(kept.table);
  if (isNotTheirs || (found === "none" && !kept.trouble)) return location.replace(room.dataset.home);
  if (found === "none" || found === "damaged") return explain(kept.trouble || found);

  document.title = document.title.replace(handbook.words.against_bots, titleOf(kept.table, reader.settings));
  document.body.classList.toggle("in-lesson", kind === "lesson");
  const showing = openShowing(kept);
  const first = showing.first();
  await morph(first.html);
  const act = openHost(kept, showing, { isDealt: found === "dealt" });
  sitDown(first, senderTo(act));
  answerPosts(act);
  // The stored game is ahead of the page while a last trick is on show.
  const panel = () => (isStillIn(kept.table) ? whatIsKnown(kept.table, reader) : "");
  byId("known").addEventListener("opened", () => followKnowledge({ panel, shown, tell: announce }));
  if (found === "unfinished") hear({ notice: handbook.words.unfinished });
  room.toggleAttribute("data-live", true);
  // So that a full phone does not throw games away. Only once installed, as a browser may ask the player.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
}

begin();
