// The commands of a table that is played at.
import { announce, announceNext } from "../table/announcer.js";
import { buttonFor, readOut } from "../table/commands.js";
import { byId, isShown, room, strings } from "../table/page.js";
import { clockInWords } from "./clock.js";
import { openDrawer, shutDrawer } from "./drawers.js";
import { focusHand } from "./focus.js";
import { lastMove } from "./updates.js";

function toggle(setting, field, [off, on]) {
  const value = room.dataset[setting] === on ? off : on;
  room.dataset[setting] = value;
  showSwitches();
  announceNext(strings[value]);
  htmx.ajax("POST", room.dataset.preferences, { source: room, swap: "none", values: { [field]: value } });
}

export function showSwitches() {
  buttonFor("layout").setAttribute("aria-pressed", room.dataset.layout === "list");
  buttonFor("sort").setAttribute("aria-pressed", room.dataset.sort === "rank");
  buttonFor("pace").setAttribute("aria-pressed", room.dataset.pace === "slow");
}

/** A page cannot tell that a screen reader is listening, so each browser is told once. */
export function mentionTheKeys() {
  // With friends, or with no keyboard, it would only be in the way.
  const hasBots = document.querySelector("#seats li:not(.open) > i:not([data-initial])");
  if (!hasBots || matchMedia("(pointer: coarse)").matches || localStorage.getItem("keys-tip")) return;
  localStorage.setItem("keys-tip", "told");
  announce(strings.keysTip);
}

export const ROOM_COMMANDS = {
  hand: () => readOut(byId("hand").dataset.words ?? strings.noCards),
  clock: () => readOut(clockInWords()),
  "last-move": () => readOut(lastMove() || strings.noMove),
  cards: () => focusHand(),
  chat() {
    if (byId("chat") && !("jsNoChat" in document.body.dataset)) openDrawer("chat");
    const target = [byId("chat-text"), document.querySelector("[data-reaction]")].find(isShown);
    if (target) target.focus();
    else readOut(strings.noChat);
  },
  known() {
    if (!byId("open-known")) readOut(strings.nothingKnown);
    else if ("jsOpen" in byId("known").dataset) shutDrawer();
    else openDrawer("known");
  },
  layout: () => toggle("layout", "hand_layout", ["grid", "list"]),
  sort: () => toggle("sort", "hand_sort", ["suit", "rank"]),
  pace: () => toggle("pace", "bot_pace", ["usual", "slow"]),
};
