// Games on this device. docs/offline.md describes the saved form.
// IndexedDB, because its transactions hold across tabs and are on disk when they end.

export const SAVED_VERSION = 1;

/** `fault` is "full", "refused", "moved" (another tab changed it first) or "newer". */
export class StorageError extends Error {
  constructor(fault) {
    super(`The game was not stored: ${fault}`);
    this.fault = fault;
  }
}

let opening = null;

function opened() {
  return (opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("getaway", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("tables", { keyPath: ["owner", "kind"] });
      request.result.createObjectStore("finished", { keyPath: "id" });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onversionchange = database.onclose = () => {
        database.close();
        opening = null;
      };
      resolve(database);
    };
  }));
}

export const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Safari puts a page away for Back with its transactions still open, and the next page then waits for ever.
// So they are undone, and done again if the page comes back.
const underWay = new Set();
const undone = new WeakSet();
let comingBack = null;

globalThis.addEventListener?.("pagehide", ({ persisted }) => {
  if (!persisted) return;
  comingBack = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  for (const transaction of underWay) {
    try {
      transaction.abort();
      undone.add(transaction);
    } catch {
      // It is already being written, and needs this page no more.
    }
  }
});

/** `work` is given the two stores, and may wait only for their answers. All of it happens, or none. */
export async function inStores(mode, work) {
  let transaction;
  try {
    const database = await opened();
    await comingBack;
    transaction = database.transaction(["tables", "finished"], mode, { durability: "strict" });
    underWay.add(transaction);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("tables"), transaction.objectStore("finished"));
    return (await Promise.all([working, ended]))[0];
  } catch (error) {
    if (undone.has(transaction)) return inStores(mode, work);
    if (error instanceof StorageError) throw error;
    // Safari loses its connection while a page is in the background.
    opening = null;
    const name = (transaction?.error ?? error)?.name;
    throw new StorageError({ QuotaExceededError: "full", VersionError: "newer" }[name] ?? "refused");
  } finally {
    underWay.delete(transaction);
  }
}

/** `kind` is "bots" or "lesson": a person has one table of each. */
export async function tableOf(owner, kind) {
  const table = await inStores("readonly", (tables) => answerTo(tables.get([owner, kind])));
  if (table?.version > SAVED_VERSION) throw new StorageError("newer");
  return table;
}

/** Stores `table` in place of the one that it was made from, and gives it its next revision. `ended` are games to send. */
export async function saveTable(table, ended = []) {
  const next = { ...table, version: SAVED_VERSION, revision: table.revision + 1 };
  await inStores("readwrite", async (tables, finished) => {
    const stored = await answerTo(tables.get([table.owner, table.kind]));
    if ((stored?.revision ?? 0) !== table.revision) throw new StorageError("moved");
    tables.put(next);
    for (const game of ended) finished.put({ ...game, version: SAVED_VERSION, owner: table.owner });
  });
  return next;
}
