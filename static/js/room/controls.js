// The room's htmx buttons, its settings forms and its invitation.
import { csrfToken } from "../csrf.js";
import "../presets.js";
import { copyLink, listenToSharing } from "../sharing.js";
import { keepAwake } from "./awake.js";
import { showSwitches } from "./commands.js";
import { guardFocus } from "./focus.js";
import { dismissNotice, showReply } from "./notices.js";
import { byId, strings } from "../table/page.js";

function freshToken() {
  const field = byId("post").elements.csrfmiddlewaretoken;
  return (field.value = csrfToken(field.value));
}

function closeSettings() {
  byId("room-settings").replaceChildren();
  (byId("change-rules") ?? byId("rules-heading")).focus();
}

function showSettings() {
  const wrong = byId("room-settings").querySelector(".field-errors")?.parentElement;
  (wrong ?? byId("room-settings-heading"))?.scrollIntoView();
}

async function openOwnSettings({ currentTarget: opener }) {
  const sheet = byId("own-settings");
  if (opener.ariaBusy) return;
  opener.ariaBusy = "true";
  await htmx.ajax("GET", opener.dataset.url, { target: sheet, source: sheet });
  // A browser does not try a failed import again, so the settings' own page stands in.
  const toThePage = () => location.assign(opener.dataset.url);
  if (sheet.firstElementChild) {
    await import("./own-settings.js").then(({ show }) => show(opener, showSwitches), toThePage);
  }
  opener.ariaBusy = null;
}

export function listenToControls() {
  keepAwake();
  byId("open-settings").addEventListener("click", openOwnSettings);
  byId("post").addEventListener("submit", freshToken);
  document.addEventListener("htmx:config:request", ({ detail }) => {
    detail.ctx.request.headers["X-CSRFToken"] = freshToken();
  });
  for (const reply of ["refused", "done"]) document.addEventListener(reply, ({ detail }) => showReply(detail.text));
  document.addEventListener("htmx:error", () => showReply(strings.notSent));
  document.addEventListener("htmx:response:error", ({ detail }) => {
    if (!detail.ctx.hx.trigger && detail.ctx.response.status !== 422) showReply(strings.failed);
  });

  new MutationObserver(showSettings).observe(byId("room-settings"), { childList: true });
  document.addEventListener("saved", closeSettings);
  document.addEventListener("click", ({ target }) => {
    if (target.id === "cancel-settings") closeSettings();
  });
  byId("notice").lastElementChild.addEventListener("click", () => {
    const restoreFocus = guardFocus();
    dismissNotice();
    restoreFocus();
  });
  const sayCopied = () => showReply(strings.copied);
  listenToSharing(sayCopied);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("#copy-seat-link, #copy-tv-link")) copyLink(target.previousElementSibling, target, sayCopied);
  });
}
