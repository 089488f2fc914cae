// Tells a player that their tournament table is open, and takes them there once.
import { playSound } from "../sounds.js";
import { announce, volume } from "../table/announcer.js";
import { hasUnsavedWork } from "../version.js";

const READING_MS = 1500;
const call = document.getElementById("call");
let seconds = Number(call.dataset.seconds);
let ticks = 0;
let calledTo = "";

const isMidGame = () => document.querySelector('#room-name[data-stage="playing"]') !== null;

async function ask() {
  const response = await fetch(call.dataset.url).catch(() => null);
  if (!response?.ok) return;
  seconds = Number(response.headers.get("X-Call-Seconds")) || seconds;
  const holder = document.createElement("template");
  holder.innerHTML = await response.text();
  const path = holder.content.querySelector("a")?.getAttribute("href") ?? "";
  if (path === location.pathname) sessionStorage.setItem("calledTo", path);
  if (path === calledTo) return;
  calledTo = path;
  call.replaceChildren(...(path === location.pathname ? [] : [holder.content]));
  if (!path || sessionStorage.getItem("calledTo") === path) return;
  announce(call.querySelector("span").textContent);
  playSound("turn", volume);
  if (isMidGame() || hasUnsavedWork()) return;
  sessionStorage.setItem("calledTo", path);
  setTimeout(() => location.assign(path), READING_MS);
}

new Worker(call.dataset.ticker).onmessage = () => ++ticks % seconds || ask();
document.addEventListener("done", ask);
ask();
