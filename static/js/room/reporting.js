// The form for reporting a person, a message or the room's name, which opens beside the table.
import { focusHand } from "./focus.js";
import { byId, isShown } from "../table/page.js";

export function listenToReports() {
  const box = byId("report-box");
  let opener = null;
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-report]");
    if (button) {
      opener = button;
      htmx.ajax("GET", `${box.dataset.url}?${button.dataset.report}`, { target: box, source: box }).then(() => box.scrollIntoView());
    } else if (target.closest("[data-ends-report]")) {
      box.replaceChildren();
      if (isShown(opener)) opener.focus();
      else focusHand();
    }
  });
}
