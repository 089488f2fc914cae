// Draws the server's updates in order, leaving a finished trick on show for its full time.
import { playSound } from "../sounds.js";
import { announce } from "../table/announcer.js";
import { readClock, showClock } from "../table/dial.js";
import { deal, watchCards } from "../table/motion.js";
import { byId, morph } from "../table/page.js";
import { volume } from "./switches.js";

const NEWS_MS = 12000;
const TICK_MS = 100;

let drawing = Promise.resolve();
let position = "";
let wasUrgent = false;
let ticker;
let newsTimer;

export function queueUpdate(update) {
  const receivedAt = performance.now();
  drawing = drawing.then(() => draw(update, receivedAt)).catch(reportError);
}

async function draw({ game, seq, html = {}, say = [], cues = [], hold, clock = {}, latest, then }, receivedAt) {
  const moved = position !== `${game}.${seq}`;
  const moveCards = watchCards("trick" in html);
  position = `${game}.${seq}`;
  await morph(html);
  if (byId("room-name").dataset.language !== document.documentElement.lang) return location.reload();
  if (cues.includes("deal")) deal();
  else if (moved) moveCards(then ? 0 : hold);
  // A table that was sent again whole has moved on without a word.
  if (latest || then || cues.includes("deal") || (moved && !say.length)) showNews(latest?.[0] ?? "");
  runClock(clock, receivedAt);
  for (const [text, detail] of say) announce(text, detail);
  for (const cue of cues) playSound(cue, volume);
  // Timers crawl in a hidden tab, where nobody is reading the trick anyway.
  if (hold && !document.hidden) await new Promise((end) => setTimeout(end, hold));
  if (then) await morph(then);
}

function showNews(text) {
  byId("latest").textContent = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => byId("latest").replaceChildren(), NEWS_MS);
}

function runClock(clock, receivedAt) {
  function tick() {
    const { urgent, ms } = showClock(clock.turn ? readClock(clock, receivedAt) : null);
    if (urgent && !wasUrgent && ms > 0) playSound("warning", volume);
    wasUrgent = urgent;
  }
  clearInterval(ticker);
  if (clock.turn) ticker = setInterval(tick, TICK_MS);
  tick();
}
