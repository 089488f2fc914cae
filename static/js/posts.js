// Gives each post a key, which the server carries out once, and drops the second of two taps.
const DOUBLE_TAP_MS = 500;
const RESUBMIT_MS = 8000;
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let lastTap = {};
let isSecondTap = false;
document.addEventListener("click", ({ target, detail, pointerType, timeStamp }) => {
  const button = target.closest("button");
  // Only a mouse's clicks are counted for us in every browser. A key does not bounce as a finger does.
  const soon = pointerType !== "mouse" && detail > 0 && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  isSecondTap = lastTap.posted && (detail > 1 || (soon && button === lastTap.button));
  lastTap = { button, timeStamp, posted: isSecondTap };
}, true);
document.addEventListener("input", () => (lastTap = {}, isSecondTap = false), true);

// The latest post, until it is answered. Sent again, it has the same key.
let unanswered = null;

/** The page has shown a change, so the same post again is meant as another. */
export const forgetPost = () => (unanswered = null);

document.addEventListener("htmx:config:request", (event) => {
  const { request, sourceEvent } = event.detail.ctx;
  if (request.method !== "POST" || event.defaultPrevented) return;
  const fields = [...request.body].filter(([name]) => !["csrfmiddlewaretoken", "post_key"].includes(name));
  const what = JSON.stringify([request.action, fields]);
  const isRepeat = unanswered?.what === what;
  const isTapped = ["click", "submit"].includes(sourceEvent?.type);
  if ((isTapped && isSecondTap) || (isRepeat && unanswered.isOnItsWay)) return event.preventDefault();
  lastTap.posted = isTapped;
  unanswered = { what, key: isRepeat ? unanswered.key : newKey(), isOnItsWay: true };
  request.headers["X-Post-Key"] = unanswered.key;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!unanswered || ctx.request.headers["X-Post-Key"] !== unanswered.key) return;
  unanswered.isOnItsWay = false;
  // A status over 500 is a proxy's, which does not know what became of the post, or a full site's.
  if (ctx.text !== undefined && ctx.response.status <= 500) forgetPost();
});

// A plain form has its key from the server, and one that Back has brought out of a cache is spent.
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  for (const field of document.getElementsByName("post_key")) field.value = newKey();
}

const unsent = document.getElementById("unsent");
let submitted = null;
export const hasSubmitted = () => submitted !== null;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - submitted?.at < RESUBMIT_MS) return event.preventDefault();
  submitted = { at: event.timeStamp };
  unsent.textContent = "";
});

// The service worker leaves a form on show when it cannot be sent.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (!(data === "unsent" || data.unsent) || !submitted) return;
  submitted.at = -Infinity;
  unsent.setAttribute("role", "alert");
  unsent.textContent = data.unsent ?? unsent.dataset.text;
  document.dispatchEvent(new Event("unsent"));
});

// A post that is refused before its key is read is answered directly. This makes its reload a GET.
history.replaceState(history.state, "", location.href);
