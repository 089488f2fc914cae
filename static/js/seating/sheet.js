// The host's sheet for the seats. While it is open it follows the room, and keeps the focus in place.
const byId = (id) => document.getElementById(id);
const sheet = byId("seating");
const body = byId("seating-body");
const isOpen = () => sheet.hasAttribute("data-js-open");
let focusedId = "";

const styled = new Promise((resolve) => {
  const link = { rel: "stylesheet", href: body.dataset.styles, onload: resolve, onerror: resolve };
  document.head.append(Object.assign(document.createElement("link"), link));
});

export async function refreshSeating() {
  await styled;
  if (!isOpen()) return;
  // Someone who is no longer a host has no button for it.
  if (!byId("open-seating")) return sheet.querySelector("[data-shuts]").click();
  await htmx.ajax("GET", body.dataset.url, { target: body, source: body, swap: "innerMorph" });
}

/** A row that changes places takes the focus off its button. */
function restoreFocus() {
  if (!focusedId || !isOpen() || document.activeElement !== document.body) return;
  (byId(focusedId) ?? byId("seating-heading")).focus();
}

document.addEventListener("focusin", ({ target }) => (focusedId = body.contains(target) ? target.id : ""));
new MutationObserver(restoreFocus).observe(body, { childList: true, subtree: true });
const room = new MutationObserver(refreshSeating);
for (const id of ["people", "turns"]) room.observe(byId(id), { childList: true, characterData: true, subtree: true });
// A refusal of one of its buttons means that the sheet may be out of date.
body.addEventListener("refused", ({ target }) => target !== body && refreshSeating());
