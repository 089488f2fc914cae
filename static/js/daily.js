// The daily deal's page: the time to the next deal, and the lines to copy or share.
import { copyLink } from "./sharing.js";
import "./times.js";

const byId = (id) => document.getElementById(id);

const countdown = byId("countdown");
// Counted from the server's figure, because a phone's own clock may be wrong.
const dueAt = Date.now() + 1000 * Number(countdown.dataset.seconds);

function showTimeLeft() {
  const minutes = Math.ceil((dueAt - Date.now()) / 60000);
  const left = countdown.querySelector("[data-wording]");
  const text = left.dataset.wording.replace("{hours}", Math.floor(minutes / 60)).replace("{minutes}", minutes % 60);
  if (left.textContent !== text) left.textContent = text;
  countdown.hidden = minutes <= 0;
  byId("new-day").hidden = minutes > 0;
}

setInterval(showTimeLeft, 5000);
document.addEventListener("visibilitychange", showTimeLeft);

const [lines, copy, share] = ["lines", "copy-lines", "share-lines"].map(byId);
copy?.addEventListener("click", () => copyLink(lines, copy, () => (byId("copied").textContent = copy.dataset.done)));
if (share && navigator.share) {
  share.hidden = false;
  // Closing the share sheet rejects, and is no fault.
  share.addEventListener("click", () => navigator.share({ text: lines.value }).catch(() => {}));
}
