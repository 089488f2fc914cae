// The choices beside Play against bots: fetches the rules' part, and keeps the summary true.

const choices = document.getElementById("bot-table");
const rules = document.getElementById("bot-rules");
const { form } = rules.querySelector("input");

function summarise() {
  for (const words of choices.querySelectorAll("[data-tells]")) {
    const chosen = form.querySelector(`[name=${words.dataset.tells}]:checked`);
    if (chosen) words.textContent = chosen.dataset.words ?? chosen.labels[0].textContent.trim();
  }
}

/** The script is asked for only once the line has answered, as a browser may not ask for it twice. */
async function fetchRules() {
  const response = await fetch(rules.dataset.url);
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
// On the window, so that it comes after presets.js has set the rest.
window.addEventListener("change", summarise);
summarise();
