// The form that gives a sanction shows what the chosen one does, and asks first before a grave one.
import { keepMarked, mark } from "./marks.js";

const KINDS = ["none", "warning", "chat", "ranked", "rename", "suspension", "cheat"];

keepMarked(() => {
  const form = document.getElementById("decision");
  for (const kind of KINDS) mark(form, { [kind]: `[value=${kind}]:checked` });
  for (const field of form?.querySelectorAll(".field") ?? []) {
    mark(field, { "for-a-sanction": "[name=hours], [name=take_down]" });
  }
});

// Enter in a form presses its first button, even one that a grave sanction has hidden.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#at-once button");
  if (!button || button.getClientRects().length) return;
  event.preventDefault();
  const asking = document.getElementById("grave");
  asking.setAttribute("aria-expanded", true);
  asking.focus();
});
