// Keeps a part of the page at the version that the server has. It fetches only when that differs.
import { pause } from "../patience.js";
import { hasUnsavedWork } from "../version.js";
import { tryToFetch } from "./fetching.js";
import { isGoingToATable } from "./going.js";
import { listen, reconsider } from "./hearing.js";
import "./personal.js";

const REST_MS = 300;
// Longer than the server takes to tell of a version that a fetch has already brought.
const SETTLED_MS = 6000;

/** The part has an id, `data-version`, and a `data-url` unless this page's address serves it. */
export function follow(part, subject, { isWanted, onReached, onFailure }) {
  let heard = part.dataset.version;
  let isDue = false;
  let isBusy = false;
  let isLeaving = false;
  let waiting = null;
  let secondLook;

  const isBehind = () => heard !== part.dataset.version;
  // In a crowd, a page is told of later versions only in its turn.
  const isAhead = () => "countsUp" in part.dataset && parseFloat(part.dataset.version) > parseFloat(heard);

  async function show({ response, text }) {
    const elsewhere = response.headers.get("HX-Redirect");
    if (elsewhere || response.redirected || !response.ok) {
      // Its reader may no longer see it, and the whole page says why.
      if (hasUnsavedWork() || isGoingToATable()) return;
      isLeaving = true;
      return elsewhere ? location.assign(elsewhere) : location.reload();
    }
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(part.id);
    if (!fresh) return;
    await htmx.swap({ sourceElement: part, target: part, swap: "outerMorph", text: fresh.outerHTML });
    reconsider();
  }

  async function refresh() {
    clearTimeout(waiting);
    [waiting, isDue] = [null, true];
    if (isBusy) return;
    isBusy = true;
    for (let failures = 0; isDue && !isLeaving && isWanted(); ) {
      // A page that is about to be left asks nothing of a site that may be busy.
      while (isGoingToATable()) await pause(REST_MS);
      isDue = false;
      const { version, url = location.href } = part.dataset;
      const headers = { "HX-Request": "true", "X-Version": version };
      const answer = await tryToFetch(url, { headers, failures, onFailure });
      failures = answer ? 0 : failures + 1;
      if (answer) onReached?.();
      // A button's answer may have overtaken it, with something newer.
      if (answer && version === part.dataset.version) await show(answer);
      else isDue = true;
      await pause(REST_MS);
    }
    isBusy = false;
  }

  function onState(version, within) {
    heard = version;
    if (isBehind()) waiting ??= setTimeout(refresh, Math.random() * within);
    // A fetch may catch a state that is undone before the server has looked, and so is never told.
    clearTimeout(secondLook);
    secondLook = setTimeout(() => isBehind() && !isAhead() && refresh(), within + SETTLED_MS);
  }

  listen(subject, onState, { isWanted });
  part.addEventListener("refresh", refresh);
  return refresh;
}
