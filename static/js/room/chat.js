// Table chat. The box is never swapped, and a draft is cleared only once the server has it.
import { playSound } from "../sounds.js";
import { announce, volume } from "../table/announcer.js";
import { appendTo, byId } from "../table/page.js";

const MESSAGES_LISTED = 100;
const BUBBLE_MS = 4000;
const DRAFT = `draft:${location.pathname}`;

const box = byId("chat-text");
const list = byId("messages");
const bubbleTimers = {};
let awaitingReceipt = null;

export function listenToChat(send) {
  if (!box) return;
  box.value = sessionStorage.getItem(DRAFT) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(DRAFT, box.value));
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value !== awaitingReceipt && send({ do: "chat", text: box.value })) awaitingReceipt = box.value;
  });
  for (const button of document.querySelectorAll("[data-reaction]")) {
    button.addEventListener("click", () => send({ do: "chat", text: button.dataset.reaction }));
  }
}

export function allowResend() {
  awaitingReceipt = null;
}

export function clearDraft(sent) {
  allowResend();
  if (!box.value.startsWith(sent)) return;
  box.value = box.value.slice(sent.length);
  sessionStorage.setItem(DRAFT, box.value);
}

export function showHistory(items) {
  if (!list) return;
  list.replaceChildren();
  append(items);
}

export function showNew(items) {
  for (const item of items) {
    if (list.querySelector(`[data-id="${item.id}"]`)) continue;
    const [element] = append([item]);
    announce(item.spoken, 2);
    playSound("chat", volume);
    if (item.place) showAtSeat(item.place, element.querySelector("span").textContent);
  }
}

function append(items) {
  const elements = items.map(({ id, html }) => {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    holder.content.firstElementChild.dataset.id = id;
    return holder.content.firstElementChild;
  });
  appendTo(list, elements, MESSAGES_LISTED);
  return elements;
}

function showAtSeat(place, text) {
  const seat = byId(`seat-${place}`);
  seat.dataset.jsSays = text;
  clearTimeout(bubbleTimers[place]);
  bubbleTimers[place] = setTimeout(() => delete seat.dataset.jsSays, BUBBLE_MS);
}
