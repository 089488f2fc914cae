// Sound and full screen, neither of which a browser allows before a click.
import { playSound } from "../sounds.js";
import { volume as usualVolume } from "../table/announcer.js";
import { byId } from "../table/page.js";

// Null until the first click.
let isSoundOn = null;

export const volume = () => (isSoundOn ? usualVolume() : 0);

function setSound(on) {
  isSoundOn = on;
  byId("sound").textContent = byId("sound").dataset[on ? "off" : "on"];
  playSound("turn", volume);
}

export function listenToSwitches() {
  document.addEventListener("click", ({ target }) => {
    if (target.id === "sound" || isSoundOn === null) setSound(!isSoundOn);
  });
  // The remote's Back, or Escape, is the way out again.
  byId("full-screen").hidden = !("requestFullscreen" in document.documentElement);
  byId("full-screen").addEventListener("click", () => {
    document.documentElement.requestFullscreen?.();
    byId("sound").focus();
  });
}
