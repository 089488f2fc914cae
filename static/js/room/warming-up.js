// Practice from the ranked queue: keeps its player's place there, and takes them to their match.
import { follow } from "../news/following.js";
import { listen } from "../news/hearing.js";
import { announce } from "../table/announcer.js";
import { byId } from "../table/page.js";

const box = byId("warming-up");
const GREETING_MS = 8000;
let told = null;
let goingTo = null;
let greeting;

// Listening is what keeps them in the queue, so a page that is merely hidden goes on.
follow(box, "queue", { isWanted: () => true });

listen("calls", (state) => {
  const url = state?.calls.find((call) => call.told_on === box.dataset.queue)?.url ?? null;
  if (url && url !== goingTo) location.assign(url);
  goingTo = url;
});

function putAway() {
  if (box.contains(document.activeElement)) byId("turn-bar").focus();
  box.toggleAttribute("data-js-read", true);
}

new MutationObserver(() => {
  const text = byId("warming-up-text")?.textContent.trim();
  if (!text || text === told) return;
  announce((told = text));
  box.removeAttribute("data-js-read");
  clearTimeout(greeting);
  // It lies over the felt, so only bad news stays.
  if (box.querySelector("[data-queued]")) greeting = setTimeout(() => box.contains(document.activeElement) || putAway(), GREETING_MS);
}).observe(box, { childList: true, subtree: true, characterData: true });

box.addEventListener("click", ({ target }) => target.matches("[data-dismisses]") && putAway());
