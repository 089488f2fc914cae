// Whose each stored thing is, as people come and go on one device.
import { keep, kept, signedOutKey } from "./notes.js";
import { changesBy, keepChanges } from "./person.js";
import { SAVED_VERSION, answerTo, inStores } from "./store.js";

// What is kept in localStorage for each person, as NAME:KEY.
const OWN_NOTES = ["changes", "replays", "news", "former"];
// What is kept for whoever is there. news/going.js notes the tables that they were called to.
const PRESENT_NOTES = ["player", "player-before", "lent", "takenTo"];

const everything = (tables, finished) => Promise.all([answerTo(tables.getAll()), answerTo(finished.getAll())]);
export const isUnfinished = ({ game }) => Boolean(game) && !game.finished_at && !game.left_at;

/** Nothing, if the browser refuses storage. */
export async function belongingsOf(key) {
  const stored = await inStores("readonly", everything).catch(() => [[], []]);
  const [tables, games] = stored.map((rows) => rows.filter(({ owner }) => owner === key));
  return { tables, games: games.sort((a, b) => String(a.finished_at).localeCompare(b.finished_at)) };
}

/** Unless another tab has sent or deleted it. Null deletes it. True if it was there. */
export const changeGame = (id, changes) =>
  inStores("readwrite", async (tables, finished) => {
    const row = await answerTo(finished.get(id));
    if (row && changes) finished.put({ ...row, ...changes });
    else finished.delete(id);
    return Boolean(row);
  });

/** A visitor has become a guest, or a guest an account. What a visitor played goes no further unasked. */
export async function handOver(from, to) {
  await inStores("readwrite", async (tables, finished) => {
    const [allTables, games] = await everything(tables, finished);
    for (const table of allTables.filter(({ owner }) => owner === from)) {
      // Of two games in progress, this one waits until the other is over.
      if (allTables.some((own) => own.owner === to && own.kind === table.kind && isUnfinished(own))) continue;
      tables.delete([from, table.kind]);
      const revision = Math.max(...allTables.map((each) => each.revision)) + 1;
      tables.put({ ...table, owner: to, revision });
    }
    for (const game of games.filter(({ owner }) => owner === from)) {
      finished.put({ ...game, owner: game.by_a_visitor ? "" : to, by_a_visitor: !from });
    }
  });
  const { isSent, ...changes } = changesBy(from);
  if (!from && !isSent && Object.keys(changes).length) keepChanges(to, { ...changes, ...changesBy(to) });
  if (!from && kept("news:")) keep(`news:${to}`, kept("news:"));
  for (const name of OWN_NOTES) keep(`${name}:${from}`, null);
}

/** The server has these games, and gives each to whoever sends its id. */
export const noteUnclaimed = (ids) =>
  inStores("readwrite", (tables, finished) => {
    for (const id of ids) finished.put({ id, version: SAVED_VERSION, owner: "" });
  });

/** Removes all that is kept of someone who has signed out, unless they are `present` again. */
export async function forgetSignedOut(present = null) {
  const key = signedOutKey();
  if (!key) return;
  if (key !== present?.key) {
    const keys = [key, ...(kept(`former:${key}`) ?? [])];
    if ([undefined, key].includes(kept("player")?.key)) for (const name of PRESENT_NOTES) keep(name, null);
    if (keys.includes(kept("visitor-became"))) keep("visitor-became", null);
    // Other tabs hear of this.
    keep("signed-out", true);
    keep("signed-out", null);
    sessionStorage.clear();
    await inStores("readwrite", async (tables, finished) => {
      const [allTables, games] = await everything(tables, finished);
      for (const { owner, kind } of allTables) if (keys.includes(owner)) tables.delete([owner, kind]);
      for (const game of games) {
        if (keys.includes(game.owner)) finished.delete(game.id);
        else if (game.not_of === key) finished.put({ ...game, not_of: "" });
      }
    });
    for (const each of keys) for (const name of OWN_NOTES) keep(`${name}:${each}`, null);
  }
  document.cookie = "signed_out=; path=/; max-age=0";
}
