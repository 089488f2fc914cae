// The commands that only a live table has.
import { announceNext } from "../table/announcer.js";
import { buttonFor, readOut } from "../table/commands.js";
import { byId, isShown, room, strings } from "../table/page.js";
import { secondsLeft } from "./clock.js";
import { focusHand } from "./focus.js";
import { lastMove } from "./updates.js";

function arrange(setting, [off, on]) {
  const value = room.dataset[setting] === on ? off : on;
  room.dataset[setting] = value;
  showSwitches();
  announceNext(strings[value]);
  const values = { hand_layout: room.dataset.layout, hand_sort: room.dataset.sort };
  htmx.ajax("POST", room.dataset.arrange, { source: room, swap: "none", values });
}

export function showSwitches() {
  buttonFor("layout").setAttribute("aria-pressed", room.dataset.layout === "list");
  buttonFor("sort").setAttribute("aria-pressed", room.dataset.sort === "rank");
}

export const ROOM_COMMANDS = {
  hand: () => readOut(byId("hand").dataset.words ?? strings.noCards),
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
};
