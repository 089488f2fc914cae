// For pages whose buttons post by htmx: tells each reply, and keeps the page's live part fresh.
import { csrfToken } from "./csrf.js";
import { closePanelAround } from "./disclosure.js";
import { announce, announceNext } from "./table/announcer.js";
import "./typing.js";

const SHOWN_MS = 5000;
const toast = document.getElementById("toast");
const live = document.getElementById("live");
let timer;

export function tell(text, isRefusal = false) {
  clearTimeout(timer);
  toast.textContent = text;
  toast.classList.toggle("error", isRefusal);
  announceNext(text);
  // A refusal may be long, so it stays until the next tap.
  if (!isRefusal) timer = setTimeout(() => (toast.textContent = ""), SHOWN_MS);
}

document.addEventListener("click", () => toast.classList.contains("error") && (toast.textContent = ""), true);

document.addEventListener("htmx:config:request", (event) => {
  const { headers } = event.detail.ctx.request;
  if (event.target === live) headers["X-Version"] = "";
  else headers["X-CSRFToken"] = csrfToken(toast.dataset.token);
});

document.addEventListener("refused", ({ detail }) => {
  tell(detail.text, true);
  live?.dispatchEvent(new Event("refresh"));
});

document.addEventListener("done", ({ target, detail }) => {
  if (target instanceof HTMLFormElement) target.reset();
  if (target instanceof Element) closePanelAround(target);
  tell(detail.text);
  live?.dispatchEvent(new Event("refresh"));
});

document.addEventListener("htmx:error", ({ target, detail }) => {
  if (target !== live && detail.error?.name !== "AbortError") tell(toast.dataset.unreachable, true);
});

document.addEventListener("htmx:response:error", ({ target, detail }) => {
  if (target !== live && !detail.ctx.hx.trigger) tell(toast.dataset.failed, true);
});

if (live) {
  const news = () => live.querySelector("[data-news]")?.textContent.trim();
  let said = news();
  new MutationObserver(() => {
    if (news() && news() !== said) announce((said = news()));
  }).observe(live, { childList: true, characterData: true, subtree: true });
  // A part with a subject is told when it is out of date.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && !live.dataset.subject) live.dispatchEvent(new Event("refresh"));
  });
}
