// Table chat. The box is never swapped, and a draft is cleared only once the server has it.
import { playSound } from "../sounds.js";
import { announce, volume } from "../table/announcer.js";
import { appendTo, byId, followingTheEnd, strings } from "../table/page.js";
import { markUnread } from "./drawers.js";

const MESSAGES_LISTED = Number(byId("messages")?.dataset.limit);
const MOST_READ_OUT = 3;
const BUBBLE_MS = 4000;
// A phone may be shared, and the next person at this table is not shown the last one's words.
const DRAFT = `draft:${byId("line").dataset.member}`;

const box = byId("chat-text");
const list = byId("messages");
const bubbleTimers = {};
let hasHistory = false;

export function listenToChat(send) {
  if (!box) return;
  box.value = sessionStorage.getItem(DRAFT) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(DRAFT, box.value));
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "chat", text: box.value });
  });
  for (const button of document.querySelectorAll("[data-reaction]")) {
    button.addEventListener("click", () => send({ do: "chat", text: button.dataset.reaction }));
  }
}

export function clearDraft(sent) {
  if (!box.value.startsWith(sent)) return;
  box.value = box.value.slice(sent.length);
  sessionStorage.setItem(DRAFT, box.value);
}

/** Changes only what differs, so that the reader keeps their place and their focus. */
export function showHistory(items) {
  if (!list) return;
  const listed = new Map([...list.children].map((element) => [Number(element.dataset.id), element]));
  // When a message is taken out of a full list, an old one comes back at the top.
  const oldest = listed.size < MESSAGES_LISTED ? 0 : Math.min(...listed.keys());
  const unseen = items.filter(({ id }) => id > oldest && !listed.has(id));
  const wanted = items.map(elementFor).map((fresh) => {
    const old = listed.get(Number(fresh.dataset.id));
    return old?.textContent === fresh.textContent ? old : fresh;
  });
  followingTheEnd(list, () => {
    for (const element of listed.values()) if (!wanted.includes(element)) element.remove();
    wanted.forEach((element, index) => {
      if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    });
  });
  if (hasHistory && unseen.length) tellOf(unseen);
  hasHistory = true;
}

function tellOf(items) {
  if (items.length > MOST_READ_OUT) announce(strings.newMessages.replace("{count}", items.length), 2);
  else for (const { spoken } of items) announce(spoken, 2);
  playSound("chat", volume);
  markUnread("chat", items.length);
}

export function showNew(items) {
  for (const item of items) {
    if (list.querySelector(`[data-id="${item.id}"]`)) continue;
    const element = elementFor(item);
    appendTo(list, [element], MESSAGES_LISTED);
    tellOf([item]);
    if (item.place) showAtSeat(item.place, element.querySelector("span").textContent);
  }
}

function elementFor({ id, html }) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  holder.content.firstElementChild.dataset.id = id;
  return holder.content.firstElementChild;
}

function showAtSeat(place, text) {
  const seat = byId(`seat-${place}`);
  seat.dataset.jsSays = text;
  clearTimeout(bubbleTimers[place]);
  bubbleTimers[place] = setTimeout(() => delete seat.dataset.jsSays, BUBBLE_MS);
}
