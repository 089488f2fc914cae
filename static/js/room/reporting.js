// The form for reporting a person, a message or the room's name, which opens in a sheet of its own.
import { openDrawer, shutDrawer } from "./drawers.js";
import { byId } from "../table/page.js";

export function listenToReports() {
  const box = byId("report-box");
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-report]");
    if (button) {
      box.replaceChildren();
      await htmx.ajax("GET", `${box.dataset.url}?${button.dataset.report}`, { target: box, source: box });
      if (!box.firstElementChild) return;
      openDrawer("report", button);
      box.querySelector("[autofocus]").focus();
    } else if (target.closest("[data-ends-report]")) {
      shutDrawer();
      box.replaceChildren();
    }
  });
}
