// The ranked queue's page: speaks each change, and calls for attention when a table is ready.
import { playSound } from "./sounds.js";
import { announce, announceNext, volume } from "./table/announcer.js";

const queue = document.getElementById("queue");
const plainTitle = document.title;
let said = "";

function tellChange() {
  const text = queue.querySelector("[data-announce]").textContent.trim();
  if (text === said) return;
  announce((said = text));
  const confirm = document.getElementById("confirm");
  document.title = confirm ? `● ${confirm.textContent} · ${plainTitle}` : plainTitle;
  if (!confirm) return;
  playSound("turn", volume);
  if ("vibrate" in queue.dataset && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

new MutationObserver(tellChange).observe(queue, { childList: true, characterData: true, subtree: true });
tellChange();

const refusal = document.getElementById("refusal");
queue.addEventListener("click", () => (refusal.textContent = ""));
document.addEventListener("refused", ({ detail }) => announceNext((refusal.textContent = detail.text)));
