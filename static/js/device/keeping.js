// Starts the service worker, and tells it when the line is free for fetching the kit.
import { isFromKit, keep, kept } from "./notes.js";

// Long enough for this page's own files, and for a visitor who came only to tap Play.
const QUIET_MS = 3000;
// Otherwise a full phone would spend its data on the kit again at every page.
const AFTER_FULL_MS = 3600000;

const { body, documentElement: page } = document;
// A page from the kit may be behind the site, and a TV has a language of its own.
const isCurrent = !isFromKit() && !body.matches(".on-tv");
let registration = null;
let hasSettled = false;
let wasPlaying = false;

const isPlaying = () => body.hasAttribute("data-js-playing");

export function mindTheKit() {
  // Someone who came only for a club's standings is not sent a game.
  if (!kept("kit-language") && body.matches("[data-offers-kit], [data-js-finished]")) keep("kit-language", page.lang);
  const language = kept("kit-language");
  if (!language || Math.abs(Date.now() - kept("kit-refused")) < AFTER_FULL_MS) return;
  const isFree = document.hidden || (hasSettled && !isPlaying());
  if (isFree) registration?.active?.postMessage({ language, version: isCurrent && page.dataset.version });
  else if (isPlaying() && isCurrent) registration?.active?.postMessage("busy");
}

function followTheGame() {
  if (wasPlaying === isPlaying()) return;
  wasPlaying = isPlaying();
  mindTheKit();
}

function settle() {
  hasSettled = true;
  mindTheKit();
}

if (navigator.serviceWorker) {
  const isAtALanguagesAddress = location.pathname.startsWith(`/${page.lang}/`);
  if (isCurrent && !isAtALanguagesAddress && kept("kit-language")) keep("kit-language", page.lang);
  navigator.serviceWorker.register("/service-worker.js").catch(() => {
    // Private windows refuse it; the site then simply has no offline play.
  });
  // eslint-disable-next-line no-restricted-syntax -- It is taken for a newer property of the same name.
  navigator.serviceWorker.ready.then((ready) => (registration = ready)).then(mindTheKit);
  navigator.serviceWorker.addEventListener("controllerchange", mindTheKit);
  navigator.serviceWorker.addEventListener("message", ({ data }) => data === "full" && keep("kit-refused", Date.now()));
  document.addEventListener("visibilitychange", mindTheKit);
  addEventListener("online", mindTheKit);
  addEventListener("load", () => setTimeout(settle, QUIET_MS));
  new MutationObserver(followTheGame).observe(body, { attributes: true });
  mindTheKit();
}
