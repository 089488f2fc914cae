// Keeps the screen on during a game. Plain HTTP has no wake lock, nor has Safari before 16.4.
import { onEachGesture } from "../gestures.js";
import { byId } from "../table/page.js";

const { wakeLock } = navigator;
let lock = null;
let changing = Promise.resolve();

// The browser lets go by itself when the page is hidden or left, and may refuse on a low battery.
async function holdOrLetGo(betweenGames) {
  const isWanted = (betweenGames || byId("room-name").dataset.stage === "playing") && !document.hidden;
  if (!isWanted) await lock?.release();
  else if (!lock || lock.released) lock = await wakeLock?.request("screen");
}

export function keepAwake({ betweenGames = false } = {}) {
  const reconsider = () => (changing = changing.then(() => holdOrLetGo(betweenGames)).catch(() => {}));
  new MutationObserver(reconsider).observe(byId("room-name"), { attributes: true });
  document.addEventListener("visibilitychange", reconsider);
  onEachGesture(reconsider);
  reconsider();
}
