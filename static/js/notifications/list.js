// The page of notifications: says a new one aloud, and has its times written in this device's zone.
import "../news/parts.js";
import { announce } from "../table/announcer.js";
import { ownZone, post } from "./posting.js";
import "../times.js";

const list = document.getElementById("told");
const unread = () => [...list.querySelectorAll(".badge")].map((badge) => badge.closest("li"));
const said = new Set(["told-notices", ...unread().map(({ id }) => id)]);

new MutationObserver(() => {
  for (const line of unread().filter(({ id }) => !said.has(id))) {
    said.add(line.id);
    announce(line.querySelector("a").textContent);
  }
}).observe(list, { childList: true, subtree: true });

if (list.dataset.zone !== ownZone()) {
  post("zone", { zone: ownZone() }).then(() => list.dispatchEvent(new Event("refresh")), () => {});
}
