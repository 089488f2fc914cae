// Offers to install the site, once, when a game has ended. It lies on the felt, and takes no focus.
import { announce } from "../table/announcer.js";
import { keep, kept } from "./notes.js";

// The last trick and the result come first.
const PAUSE_MS = 2500;
const OFFERED = "install-offered";

const { body } = document;
const offers = document.getElementById("install-offers");
// Only Apple's browsers have `standalone`, and of those only a Mac's has no touch.
const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
let browsersPrompt = null;
let offer = null;
let timer = null;

const isOver = () => body.matches("[data-js-finished]:not(.in-lesson, [data-js-spectating])");

function withdraw() {
  if (offer?.contains(document.activeElement)) document.getElementById("turn-bar").focus();
  offer?.remove();
}

function show() {
  timer = null;
  // A browser that cannot remember this would ask after every game.
  if (!isOver() || document.hidden || kept(OFFERED) || !keep(OFFERED, true)) return;
  offer = offers.content.querySelector(`[data-for=${browsersPrompt ? "prompt" : "ios"}]`).cloneNode(true);
  offer.addEventListener("click", ({ target }) => {
    if (target.name === "install") browsersPrompt.prompt();
    if (target.matches("button")) withdraw();
  });
  offers.after(offer);
  announce(offer.firstElementChild.textContent);
}

function consider() {
  if (!isOver()) withdraw();
  else if ((browsersPrompt || isIos) && !kept(OFFERED)) timer ??= setTimeout(show, PAUSE_MS);
}

// With no service worker, as on plain HTTP, it would not play offline.
if (offers && navigator.serviceWorker && !isInstalled) {
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would come over the hand.
    event.preventDefault();
    browsersPrompt = event;
    consider();
  });
  addEventListener("appinstalled", () => keep(OFFERED, true) && withdraw());
  document.addEventListener("visibilitychange", consider);
  new MutationObserver(consider).observe(body, { attributes: true });
  consider();
}
