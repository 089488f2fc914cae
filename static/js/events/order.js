// Builds a finishing order from taps. The one player left over is last.
import { announceNext } from "../table/announcer.js";

const form = document.getElementById("order");
const buttons = [...(form?.querySelectorAll("[data-player]") ?? [])];
let tapped = [];

function show() {
  const left = buttons.filter((button) => !tapped.includes(button));
  const order = left.length === 1 ? [...tapped, ...left] : tapped;
  for (const button of buttons) {
    button.setAttribute("aria-pressed", order.includes(button));
    button.querySelector(".place").textContent = order.indexOf(button) + 1 || "";
  }
  const isWhole = order.length === buttons.length;
  const field = ({ dataset }) => Object.assign(document.createElement("input"), { type: "hidden", name: "order", value: dataset.player });
  document.getElementById("order-fields").replaceChildren(...(isWhole ? order.map(field) : []));
  document.getElementById("save-order").setAttribute("aria-disabled", !isWhole);
  return order;
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const before = show();
    // Tapping a placed name takes it back, with those after it.
    tapped = before.includes(button) ? tapped.slice(0, Math.min(before.indexOf(button), tapped.length - 1)) : [...tapped, button];
    // So that nothing reloads the page, or leaves it, with an order half entered.
    button.dispatchEvent(new Event("input", { bubbles: true }));
    const added = show().filter((each) => !before.includes(each));
    announceNext(added.map((each) => each.textContent.replace(/\s+/g, " ").trim()).join(". ") || form.dataset.takenBack);
  });
}
