// An open tab reloads into a new version of the site, unless a form holds unsaved work.

let edited = false;
document.addEventListener("input", ({ target }) => {
  // The chat box keeps its own draft.
  edited ||= target.form != null && !target.closest("#room");
});

export async function reloadIfOutdated() {
  const mine = document.documentElement.dataset.version;
  const response = await fetch("/version").catch(() => null);
  if (!mine || !response?.ok || edited || document.querySelector("#room-settings form")) return;
  if ((await response.text()) !== mine) location.reload();
}
