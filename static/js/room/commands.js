// What each command does. Their keys, buttons and help all come from games/display/commands.py.
import { announceNext } from "./announcer.js";
import { secondsLeft } from "./clock.js";
import { focusHand } from "./focus.js";
import { byId, isShown, room, strings } from "./page.js";
import { lastMove } from "./updates.js";

const buttons = [...document.querySelectorAll("[data-command]")];
const buttonFor = (name) => buttons.find((button) => button.dataset.command === name);
const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

function readOut(text) {
  byId("readout").textContent = text;
  announceNext(text);
}

function playsIn(container) {
  return [...container.querySelectorAll("li")].map(
    (play) => `${textOf(play.firstElementChild)}: ${play.querySelector(".card").ariaLabel}.`,
  );
}

function arrange(setting, [off, on]) {
  const value = room.dataset[setting] === on ? off : on;
  room.dataset[setting] = value;
  showSwitches();
  announceNext(strings[value]);
  const values = { hand_layout: room.dataset.layout, hand_sort: room.dataset.sort };
  htmx.ajax("POST", room.dataset.arrange, { source: room, swap: "none", values });
}

function showSwitches() {
  buttonFor("layout").setAttribute("aria-pressed", room.dataset.layout === "list");
  buttonFor("sort").setAttribute("aria-pressed", room.dataset.sort === "rank");
}

// Runs before the click reaches disclosure.js, so the panel is about to open if it is hidden now.
function readIfOpening(name, read) {
  if (byId(`shown-${name}`).hidden) announceNext(read(byId(`shown-${name}`)).join(" "));
}

const COMMANDS = {
  hand: () => readOut(byId("hand").dataset.words ?? strings.noCards),
  trick() {
    const plays = "goesTo" in byId("trick").dataset ? [] : playsIn(byId("trick"));
    readOut(`${plays.join(" ") || strings.noTrick} ${textOf(byId("status").lastElementChild)}`);
  },
  counts() {
    const seats = [...document.querySelectorAll("#seats > li:not([hidden])")].map((seat) => {
      const parts = [...seat.querySelectorAll(":scope > :is(span, b, em)")];
      return `${parts.map(textOf).join(": ")}.`;
    });
    const hidden = !document.querySelector("#seats b") && byId("status").dataset.turn;
    readOut([...(hidden ? [strings.noCounts] : []), ...seats].join(" "));
  },
  clock: () => readOut(secondsLeft() === null ? strings.noClock : strings.secondsLeft.replace("{seconds}", secondsLeft())),
  "last-move": () => readOut(lastMove || strings.noMove),
  cards: focusHand,
  chat() {
    const target = [byId("chat-text"), document.querySelector("[data-reaction]")].find(isShown);
    if (target) target.focus();
    else readOut(strings.noChat);
  },
  layout: () => arrange("layout", ["grid", "list"]),
  sort: () => arrange("sort", ["suit", "rank"]),
  "last-trick": () => readIfOpening("last-trick", (panel) => [...playsIn(panel), textOf(panel.querySelector("p"))]),
  help: () =>
    readIfOpening("help", (panel) =>
      [...panel.querySelectorAll("dl > div")].map((row) => `${textOf(row.lastElementChild)}: ${textOf(row.firstElementChild)}.`),
    ),
};

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.repeat) return;
  const chorded = event.altKey && event.shiftKey;
  const typing = event.target.matches("input, select, textarea");
  if (!chorded && (typing || event.altKey || !("letterKeys" in room.dataset))) return;
  // The key's position serves where Alt or a non-Latin layout has changed its letter.
  const byPosition = event.code.replace("Key", "").replace("Slash", "?").toLowerCase();
  const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : byPosition;
  const button = buttons.find((candidate) => candidate.dataset.key === key);
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function listenToCommands() {
  showSwitches();
  for (const button of buttons) button.addEventListener("click", COMMANDS[button.dataset.command]);
  document.addEventListener("keydown", pressKey);
}
