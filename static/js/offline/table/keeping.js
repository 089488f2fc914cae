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
  let isEndUnsaved = false;

  function place() {
    return { owner, kind, revision };
  }

  function noteTrouble(error) {
    if (!(error instanceof StorageError)) throw error;
    kept.trouble = error.fault;
  }

  /** Takes up what another tab has stored. If the browser has thrown the table away, this page's is kept. */
  async function read() {
    try {
      const stored = await tableOf(owner, kind);
      const isOther = stored && (stored.revision !== revision || (!kept.trouble && stored.game.id !== kept.table.game.id));
      if (isOther) [kept.table, kept.trouble, isEndUnsaved] = [stored, "", false];
      revision = stored?.revision ?? 0;
      return Boolean(isOther);
    } catch (error) {
      noteTrouble(error);
      return false;
    }
  }

  async function save(next) {
    const isNewlyOver = isEndUnsaved || !kept.table?.game.finished_at;
    const hasJustEnded = Boolean(next.game.finished_at) && isNewlyOver;
    try {
      kept.table = await saveTable({ ...next, revision }, { hasJustEnded });
      [revision, kept.trouble, isEndUnsaved] = [kept.table.revision, "", false];
      tabs.postMessage(kind);
    } catch (error) {
      if (error.fault !== "moved") {
        noteTrouble(error);
        [kept.table, isEndUnsaved] = [next, hasJustEnded];
      } else if (await read()) throw new OvertakenError();
      else await save(next);
    }
  }

  function onNews(listener) {
    tabs.onmessage = listener;
  }

  return kept;
}
