// An open tab reloads into a new version of the site, unless a form holds unsaved work.
import { isFromKit } from "./device/notes.js";

let edited = false;
document.addEventListener("input", ({ target }) => {
  // The chat box keeps its own draft.
  edited ||= target.form != null && !target.closest("#room");
});
document.addEventListener("reset", () => (edited = false));

export const hasUnsavedWork = () => edited || document.querySelector("#room-settings form") !== null;

export async function reloadIfOutdated() {
  // A page from the kit would come back just as it is.
  if (isFromKit()) return;
  const mine = document.documentElement.dataset.version;
  const response = await fetch("/version").catch(() => null);
  if (!response?.ok || hasUnsavedWork()) return;
  if ((await response.text()) !== mine) location.reload();
}
