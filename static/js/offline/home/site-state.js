// Says what is the matter with the site, and when it answers again. The reader decides whether to go back.
import { mindTheKit } from "../../device/keeping.js";
import { announce } from "../../table/announcer.js";
import { keepTrying } from "../probing.js";

export function followTheSite() {
  const box = document.getElementById("site-state");
  // The service worker says why it gave this page in place of the live one.
  let { trouble } = document.documentElement.dataset;

  function show(state) {
    const site = ["back", "chosen"].includes(state) ? "there" : "away";
    box.dataset.now = state;
    for (const line of box.children) line.toggleAttribute("data-js-now", line.dataset.state === state);
    for (const label of document.querySelectorAll("[data-while]")) label.toggleAttribute("data-js-now", label.dataset.while === site);
  }

  show(navigator.onLine ? (trouble ?? "chosen") : (trouble = "offline"));
  const words = () => box.querySelector("[data-js-now]").textContent;
  if (trouble) announce(words());

  keepTrying(box.dataset.home, (hasAnswered) => {
    const before = words();
    if (!hasAnswered) trouble = navigator.onLine ? "down" : "offline";
    show(hasAnswered ? (trouble ? "back" : "chosen") : trouble);
    if (words() !== before) announce(words());
    if (hasAnswered) mindTheKit();
  });
}
