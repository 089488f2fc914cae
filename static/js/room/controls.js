// The room's htmx buttons, its settings form and its invitation.
import "../presets.js";
import { listenToSharing } from "../table/sharing.js";
import { guardFocus } from "./focus.js";
import { dismissNotice, showReply } from "./notices.js";
import { byId, strings } from "../table/page.js";

// Signing in from another tab changes the token, so the cookie is fresher than the page.
function csrfToken() {
  const field = byId("post").elements.csrfmiddlewaretoken;
  return (field.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? field.value);
}

function closeSettings() {
  byId("room-settings").replaceChildren();
  (byId("change-rules") ?? byId("rules-heading")).focus();
}

export function listenToControls() {
  byId("post").addEventListener("submit", csrfToken);
  document.addEventListener("htmx:config:request", ({ detail }) => {
    detail.ctx.request.headers["X-CSRFToken"] = csrfToken();
  });
  document.addEventListener("refused", ({ detail }) => showReply(detail.text));
  document.addEventListener("htmx:error", () => showReply(strings.notSent));
  document.addEventListener("htmx:response:error", ({ detail }) => {
    if (![409, 422].includes(detail.ctx.response.status)) showReply(strings.failed);
  });

  document.addEventListener("saved", closeSettings);
  document.addEventListener("click", ({ target }) => {
    if (target.id === "cancel-settings") closeSettings();
  });
  byId("notice").lastElementChild.addEventListener("click", () => {
    const restoreFocus = guardFocus();
    dismissNotice();
    restoreFocus();
  });
  listenToSharing(() => showReply(strings.copied));
}
