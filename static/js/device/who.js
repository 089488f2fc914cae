// "Playing as NAME. Not you?", so that a second person's games do not go to the first.
import { isLent, knownPlayer, setLent } from "./person.js";

const SWITCHED = "player-switched";
const known = knownPlayer();
const wasLent = isLent();

if (known) {
  const line = document.querySelector(`#who [data-when=${wasLent ? "lent" : "known"}]`);
  for (const name of line.querySelectorAll("bdi")) name.textContent = known.name;
  line.hidden = false;
  line.querySelector("button").addEventListener("click", ({ detail }) => {
    // The second of two taps may land on the new page, and would switch back.
    if (detail > 1) return;
    setLent(!wasLent);
    history.replaceState({ ...history.state, [SWITCHED]: true }, "");
    location.reload();
  });
  if (history.state?.[SWITCHED]) {
    history.replaceState({ ...history.state, [SWITCHED]: false }, "");
    line.tabIndex = -1;
    line.focus();
  }
}
