// Who is playing on this device. Cached pages name nobody, so they ask here.
import { keep, kept, reloadOnce, signedOutKey } from "./notes.js";

/** Whom the site last knew in this browser, even while somebody else has the phone. */
export function knownPlayer() {
  const known = kept("player");
  return known?.key && known.key !== signedOutKey() ? known : null;
}

/** Somebody has answered "Not you?", and plays as a visitor. */
export const isLent = () => Boolean(knownPlayer() && kept("lent"));

export function setLent(isSo) {
  // A new guest takes over a visitor's things, and must not take this visitor's.
  if (kept("player-before") === "") keep("player-before", null);
  keep("lent", isSo || null);
}

/** What was changed offline, and the server has not heard. */
export const changesBy = (key) => kept(`changes:${key}`) ?? {};
export const keepChanges = (key, changes) => keep(`changes:${key}`, changes);

export function playerHere() {
  const { key = "", name = "", preferences, table } = (isLent() ? null : knownPlayer()) ?? {};
  const changes = changesBy(key);
  return { key, name, preferences: { ...preferences, ...changes.settings }, table: changes.table ?? table ?? null };
}

/** False if the browser would not keep them. */
export function changePreferences(changes) {
  const { key } = playerHere();
  const { settings, table } = changesBy(key);
  return keepChanges(key, { settings: { ...settings, ...changes }, table });
}

export function rememberTable(choices) {
  const { key } = playerHere();
  return keepChanges(key, { settings: changesBy(key).settings, table: choices });
}

// A cached page in another tab may still show the name or the cards of whoever has signed out.
globalThis.addEventListener?.("storage", ({ key, newValue }) => {
  const isCached = !("known" in document.documentElement.dataset);
  if (key === "signed-out" && newValue && isCached && document.querySelector("#who, #room")) reloadOnce();
});
