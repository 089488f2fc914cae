// The choices beside Play against bots: fetches the rules' part when they are opened.
import { summarise } from "./bot-summary.js";
import { fetchPatiently } from "./patience.js";

const choices = document.getElementById("bot-table");
const rules = document.getElementById("bot-rules");

/** The script is asked for only once the line has answered, as a browser may not ask for it twice. */
async function fetchRules() {
  const response = await fetchPatiently(rules.dataset.url);
  await import("./presets.js");
  return response.ok && response.text();
}

async function showRules() {
  const html = await fetchRules().catch(() => "");
  const standIn = rules.querySelector("button");
  if (!standIn) return;
  if (!html) {
    rules.querySelector(".refusal").textContent = document.getElementById("unsent").dataset.text;
    return;
  }
  const hadFocus = standIn === document.activeElement;
  rules.innerHTML = html;
  if (hadFocus) rules.querySelector(":checked").focus();
  summarise();
}

choices.addEventListener("toggle", showRules, { once: true });
rules.querySelector("button").addEventListener("click", showRules);
