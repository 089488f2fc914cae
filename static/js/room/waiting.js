// At a table of strangers: after a short wait with no deal, offers a game with bots.
import { announce } from "../table/announcer.js";
import { byId } from "../table/page.js";

const box = byId("waited");
const WAIT_MS = 1000 * box.dataset.seconds;
let stage = null;
let timer;

function clear() {
  clearTimeout(timer);
  timer = null;
  if (box.contains(document.activeElement)) byId("turn-bar").focus();
  box.replaceChildren();
}

function askIn(ms) {
  clear();
  const mine = (timer = setTimeout(async () => {
    const response = await fetch(box.dataset.url).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (timer !== mine || response?.status === 403) return;
    // Between games, the others may yet go and leave too few to deal.
    if (text === null || (!text.trim() && stage !== "playing")) return askIn(WAIT_MS);
    await htmx.swap({ sourceElement: box, target: box, swap: "innerHTML", text });
    if (byId("waited-text")) announce(byId("waited-text").innerText);
  }, ms));
}

function followTheStage() {
  const now = byId("room-name").dataset.stage;
  if (now !== stage) askIn(WAIT_MS);
  stage = now;
}

box.addEventListener("click", ({ target }) => target.matches("[data-dismisses]") && askIn(3 * WAIT_MS));
new MutationObserver(followTheStage).observe(byId("room"), { subtree: true, attributeFilter: ["data-stage"] });
followTheStage();
