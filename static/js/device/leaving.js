// Signing out clears the device. So first send what waits, and say what would still be lost.
import { belongingsOf, isUnfinished } from "./belongings.js";
import { catchUp } from "./sending.js";

const LONGEST_WAIT_MS = 5000;
const warning = document.getElementById("leaving");
const form = warning.closest("form");
const { key } = JSON.parse(document.documentElement.dataset.player ?? "{}");
let isChecking = false;
let isChecked = false;

const lines = [...warning.children];
const onShow = () => lines.filter((line) => !line.hidden);

async function check() {
  const sending = catchUp({ mayBecomeGuest: false }).catch(() => {});
  await Promise.race([sending, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  const { tables, games } = await belongingsOf(key);
  const losses = { unfinished: tables.some((table) => table.kind === "bots" && isUnfinished(table)), unsent: games.length > 0 };
  for (const line of lines) line.hidden = !losses[line.dataset.loss];
  warning.hidden = onShow().length === 0;
  // A screen reader may come to the button without passing the warning.
  form.querySelector("button").setAttribute("aria-describedby", warning.hidden ? "" : warning.id);
}

async function checkThenSubmit(event) {
  if (isChecked) return;
  event.preventDefault();
  if (isChecking) return;
  isChecking = true;
  const seen = onShow();
  await check();
  isChecking = false;
  if (onShow().some((line) => !seen.includes(line))) return warning.focus();
  isChecked = true;
  form.querySelector("button").click();
  isChecked = false;
}

if (key) {
  form.addEventListener("submit", checkThenSubmit);
  check();
}
