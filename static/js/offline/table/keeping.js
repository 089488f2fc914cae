// The saved table: every change is stored before it is shown, and other tabs are told of it.
import { saveTable, StorageError, tableOf } from "../../device/store.js";

/** Another tab changed the table first, so this change was not made. */
export class OvertakenError extends Error {}

/**
 * `kept.table` is the table as it stands. While `kept.trouble` names a reason, the browser has not stored it:
 * the game goes on, and each change tries again.
 */
export function openKeeping(owner, kind) {
  const tabs = new BroadcastChannel("offline-table");
  const kept = { table: undefined, trouble: "", place, read, save, onNews };
  let revision = 0;
  // Finished games wait here, through any new deal, until the browser takes them.
  let unsavedEnds = [];

  function place() {
    return { owner, kind, revision };
  }

  function noteTrouble(error) {
    if (!(error instanceof StorageError)) throw error;
    kept.trouble = error.fault;
  }

  /** Takes up what another tab has stored. If the browser has thrown the table away, this page's is kept. */
  async function takeUp() {
    const stored = await tableOf(owner, kind);
    const isOther = stored && (stored.revision !== revision || (!kept.trouble && stored.game?.id !== kept.table?.game?.id));
    if (isOther) {
      [kept.table, kept.trouble] = [stored, ""];
      unsavedEnds = unsavedEnds.filter(({ id }) => id !== stored.game?.id);
    }
    revision = stored?.revision ?? 0;
    return Boolean(isOther);
  }

  function read() {
    return takeUp().catch(noteTrouble);
  }

  async function store(next, ends) {
    try {
      return await saveTable({ ...next, revision }, ends);
    } catch (error) {
      if (error.fault !== "moved") throw error;
      if (await takeUp()) throw new OvertakenError();
      return store(next, ends);
    }
  }

  async function save(next) {
    const hasJustEnded = next.game.finished_at && !kept.table?.game?.finished_at;
    const ends = hasJustEnded ? [...unsavedEnds, next.game] : unsavedEnds;
    try {
      kept.table = await store(next, ends);
      [revision, kept.trouble, unsavedEnds] = [kept.table.revision, "", []];
      tabs.postMessage(kind);
    } catch (error) {
      noteTrouble(error);
      [kept.table, unsavedEnds] = [next, ends];
    }
  }

  function onNews(listener) {
    tabs.onmessage = listener;
  }

  return kept;
}
