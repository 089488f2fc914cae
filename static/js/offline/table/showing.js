// Hands the room's scripts each change of the table, as its socket would.
import { sendFinished } from "../../device/sending.js";
import { dismissNotice } from "../../room/notices.js";
import { hear } from "../../room/playing.js";
import { queueUpdate } from "../../room/updates.js";
import { byId } from "../../table/page.js";
import { courseOf } from "./games.js";
import { drawn } from "./markup.js";
import { reader } from "./reader.js";
import { summaryOf, updateOf } from "./updates.js";
import { noteGameOnShow } from "./visit.js";

// More than this would take longer to hear, one by one, than a turn lasts.
const MOST_MOVES_SPOKEN = 12;

/** The first warning went with the next card, and the end of a game is when people close the page. */
const warnAgain = () => hear({ notice: byId("staff-note").textContent.trim() });

export function openShowing(kept) {
  const replayUrls = {};
  let sent = {};
  let trouble = "";

  const known = () => ({ replayUrl: replayUrls[kept.table.game.id] });

  /** With only the fragments that differ from those on the page. */
  function narrowed(update) {
    const html = { ...update.html, "staff-note": drawn("offline/unsaved", { trouble: kept.trouble }) };
    if (trouble && !kept.trouble) dismissNotice();
    trouble = kept.trouble;
    const changed = Object.entries(html).filter(([id, text]) => sent.html?.[id] !== text);
    if (update.game !== sent.game) noteGameOnShow(update.game);
    sent = { ...update, html };
    return { ...update, html: Object.fromEntries(changed) };
  }

  function summary() {
    const { say, ...update } = summaryOf(kept.table, reader, known());
    return narrowed({ ...update, summary: say[0][0] });
  }

  /** `isSkipped` leaves all but the last move untold. Returns the milliseconds for which it stays on show. */
  function showChanges({ isSkipped = false } = {}) {
    const isDealt = kept.table.game.id !== sent.game;
    const steps = courseOf(kept.table).events.slice(isDealt ? 0 : sent.seq).slice(isSkipped ? -1 : 0);
    const isTooMuch = steps.length > MOST_MOVES_SPOKEN;
    const hasEndedUnsaved = trouble && kept.trouble && steps.length && kept.table.game.finished_at;
    const update = isTooMuch ? summary() : narrowed(updateOf(kept.table, reader, { steps, isDealt, ...known() }));
    queueUpdate(update).then(() => hasEndedUnsaved && warnAgain());
    if (steps.length) offerReplay();
    return update.hold ?? 0;
  }

  async function offerReplay() {
    const { id, finished_at: finishedAt } = kept.table.game;
    if (!finishedAt || replayUrls[id]) return;
    Object.assign(replayUrls, await sendFinished());
    if (replayUrls[id] && kept.table.game.id === id) showChanges();
  }

  addEventListener("online", offerReplay);
  return {
    first: () => narrowed(summaryOf(kept.table, reader)),
    showSummary: () => queueUpdate(summary()),
    showChanges,
    offerReplay,
  };
}
