// A live room's htmx buttons, its settings form and its invitation.
import { csrfToken } from "../csrf.js";
import "../presets.js";
import { copyLink, listenToSharing } from "../sharing.js";
import { listenToInviting } from "./inviting.js";
import { showReply } from "./notices.js";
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

let warnedOf = null;

/** Other people wait for whoever holds cards, so a link that leaves the table takes a second tap. */
function guardLink(event) {
  const link = event.target.closest("#room a[href]:not([target], [download])");
  const holdsCards = "jsPlaying" in document.body.dataset && document.querySelector("#hand button, [data-uncover]");
  if (!link || !holdsCards || !document.querySelector("#people li:not([data-bot]) ~ li:not([data-bot])")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const isWarned = [...document.querySelectorAll(".refusal")].some((slot) => slot.textContent === strings.leavesGame);
  if (isWarned && link === warnedOf && event.detail < 2) return;
  event.preventDefault();
  warnedOf = link;
  if (!isWarned) showReply(strings.leavesGame);
}

export function listenToControls() {
  document.addEventListener("click", guardLink);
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
    if (target.matches("#call-from-table[data-opens]")) byId("gathering").firstElementChild?.scrollIntoView();
  });
  const sayCopied = () => showReply(strings.copied);
  listenToSharing(sayCopied);
  listenToInviting();
  document.addEventListener("click", ({ target }) => {
    if (target.matches("#copy-seat-link, #copy-tv-link")) copyLink(target.previousElementSibling, target, sayCopied);
  });
}
