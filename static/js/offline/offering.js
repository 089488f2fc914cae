// On the live home page: offers play on the device, as a choice and when the site does not answer.
import { watchKit } from "../device/kit.js";
import { offerToCarryOn } from "../device/unfinished.js";

const NO_ANSWER_MS = 4000;

const form = document.getElementById("play");
const offer = document.getElementById("no-answer");
const [words, link, notNow] = offer.children;
let isKept = false;
let timer;

function show({ takesFocus }) {
  if (!isKept) return;
  document.getElementById("unsent").textContent = "";
  offer.hidden = false;
  words.textContent = words.dataset.text;
  if (takesFocus) link.focus();
}

function stopWaiting() {
  clearTimeout(timer);
  timer = null;
}

function hide() {
  stopWaiting();
  if (offer.contains(document.activeElement)) form.querySelector("button").focus();
  offer.hidden = true;
  words.textContent = "";
}

watchKit((isSo) => {
  isKept = isSo;
  document.getElementById("on-device").hidden = !isKept;
  offerToCarryOn(isKept);
  if (!navigator.onLine) show({ takesFocus: false });
});

// The post goes on meanwhile, so a slow line still reaches its table.
form.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.hasAttribute("formaction")) timer ??= setTimeout(show, NO_ANSWER_MS, { takesFocus: true });
});
document.addEventListener("unsent", () => {
  stopWaiting();
  show({ takesFocus: true });
});
addEventListener("offline", () => show({ takesFocus: false }));
for (const type of ["online", "pagehide"]) addEventListener(type, hide);
notNow.addEventListener("click", hide);

// What has been chosen here goes along.
for (const each of [link, document.querySelector("#on-device a")]) {
  each.addEventListener("click", () => {
    const chosen = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "post_key"].includes(name));
    if (each === link || document.getElementById("bot-table").open) each.hash = new URLSearchParams(chosen);
  });
}

// It has done its work, and a reload or a bookmark should not wait for ever.
if (location.search === "?wait") history.replaceState(history.state, "", location.pathname);
