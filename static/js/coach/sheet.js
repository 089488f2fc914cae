// The sheet of what is known. It follows the game while it is open, and does nothing while it is shut.
import { fetchPatiently } from "../patience.js";

const byId = (id) => document.getElementById(id);
const sheet = byId("known");
const body = byId("known-body");
const isOpen = () => sheet.hasAttribute("data-js-open");
const watcher = new MutationObserver(follow);

let styles = null;
let source;
let drawnAt = "";
let isBusy = false;

function loadStyles() {
  return new Promise((resolve, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: body.dataset.styles });
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      styles = null;
      reject(new Error("The sheet's styles did not load"));
    };
    document.head.append(link);
  });
}

async function follow() {
  if (!isOpen()) {
    watcher.disconnect();
    return body.replaceChildren();
  }
  // Its button goes when the reader is out, or when anyone else is dealt in.
  if (!byId("open-known")) return sheet.querySelector("[data-shuts]").click();
  const position = `${source.shown.game} ${source.shown.seq}`;
  if (isBusy || position === drawnAt) return;
  [isBusy, drawnAt] = [true, position];
  try {
    const [text] = await Promise.all([source.panel(), (styles ??= loadStyles())]);
    await htmx.swap({ sourceElement: body, target: body, swap: "innerMorph", text });
  } catch {
    // What it showed may have stopped being true.
    if (isOpen()) source.tell((body.textContent = body.dataset.unloaded));
  }
  isBusy = false;
  follow();
}

/** Call when the sheet opens. `panel` gives its HTML, and `shown` is the position on show. */
export function followKnowledge({ panel, shown, tell }) {
  [source, drawnAt] = [{ panel, shown, tell }, ""];
  watcher.observe(sheet, { attributeFilter: ["data-js-open"] });
  // Every update adds to the page, if only a line under Moves.
  watcher.observe(byId("room"), { childList: true, subtree: true });
  follow();
}

export async function fetchedPanel() {
  const response = await fetchPatiently(body.dataset.url, { redirect: "error", signal: AbortSignal.timeout?.(15000) });
  if (response.status !== 200) throw new Error(`The panel was answered with ${response.status}`);
  return response.text();
}
