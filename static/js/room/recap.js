// What was missed, for someone who has come back. It lies over the page, and so moves nothing.
import { guardFocus } from "./focus.js";
import { byId } from "../table/page.js";

const recap = byId("recap");

export function showRecap(text) {
  recap.firstElementChild.textContent = text;
  recap.hidden = false;
}

export function hideRecap() {
  if (recap.hidden) return;
  const restoreFocus = guardFocus();
  recap.hidden = true;
  restoreFocus();
}

recap.lastElementChild.addEventListener("click", hideRecap);
