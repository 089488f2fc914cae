// Runs commands from their keys and buttons, which come from games/display/commands.py.
import { announceNext } from "./announcer.js";
import { byId, room, strings } from "./page.js";

const buttons = [...document.querySelectorAll("[data-command]")];
const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

export const buttonFor = (name) => buttons.find((button) => button.dataset.command === name);

export function readOut(text) {
  byId("readout").textContent = text;
  announceNext(text);
}

function playsIn(container) {
  return [...container.querySelectorAll("li")].map(
    (play) => `${textOf(play.firstElementChild)}: ${play.querySelector(".card").ariaLabel}.`,
  );
}

// Runs before the click reaches disclosure.js, so the panel is about to open if it is hidden now.
function readIfOpening(name, read) {
  if (byId(`shown-${name}`).hidden) announceNext(read(byId(`shown-${name}`)).join(" "));
}

const AT_EVERY_TABLE = {
  trick() {
    const plays = "goesTo" in byId("trick").dataset ? [] : playsIn(byId("trick"));
    readOut(`${plays.join(" ") || strings.noTrick} ${textOf(byId("status").lastElementChild)}`);
  },
  counts() {
    const seats = [...document.querySelectorAll("#seats > li:not([hidden])")].map((seat) => {
      const parts = [...seat.querySelectorAll(":scope > :is(span, b, em, .draws)")];
      return `${parts.map(textOf).join(": ")}.`;
    });
    const hidden = !document.querySelector("#seats b") && byId("status").dataset.turn;
    readOut([...(hidden ? [strings.noCounts] : []), ...seats].join(" "));
  },
  "last-trick": () => readIfOpening("last-trick", (panel) => [...playsIn(panel), textOf(panel.querySelector("p"))]),
  help: () =>
    readIfOpening("help", (panel) =>
      [...panel.querySelectorAll("dl > div")].map((row) => `${textOf(row.lastElementChild)}: ${textOf(row.firstElementChild)}.`),
    ),
};

function pressKey(event) {
  if (event.ctrlKey || event.metaKey) return;
  const isLetter = event.key.length === 1;
  const chorded = event.altKey && event.shiftKey;
  const wantsKey = event.target.matches(isLetter ? "input:not([type=range]), select" : "input, select, .scroller");
  if (!chorded && (wantsKey || event.altKey)) return;
  if (isLetter && (event.repeat || !(chorded || "letterKeys" in room.dataset))) return;
  // The key's position serves where Alt or a non-Latin layout has changed its letter.
  const byPosition = event.code.replace("Key", "").replace("Slash", "?");
  const key = /^[\x20-~]+$/.test(event.key) ? event.key : byPosition;
  const button = buttons.find((candidate) => candidate.dataset.key.toLowerCase() === key.toLowerCase());
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function listenToCommands(ofThisPage) {
  const commands = { ...AT_EVERY_TABLE, ...ofThisPage };
  for (const button of buttons) button.addEventListener("click", commands[button.dataset.command]);
  document.addEventListener("keydown", pressKey);
}
