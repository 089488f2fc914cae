// An online page tells the device who is playing. The rest is fetched only if there is work for it.
import { isHandedOver } from "./handover.js";
import { keep, kept, signedOutKey } from "./notes.js";
import { answerTo, inStores } from "./store.js";

const shown = JSON.parse(document.documentElement.dataset.player ?? "null");
const known = kept("player");

if (shown) {
  const isSame = known?.key === shown.key;
  // "" is a visitor, whose things a new guest takes over. One who is switched to is not new.
  if (!isSame) keep("player-before", known?.key ?? (isHandedOver ? shown.key : ""));
  keep("player", { ...(isSame && known), ...shown });
  keep("lent", null);
}

// Signing out in another tab cannot reach this one's drafts.
addEventListener("storage", ({ key }) => key === "signed-out" && sessionStorage.clear());

async function hasWork() {
  if (signedOutKey() || (known && !shown)) return true;
  if (Object.keys(localStorage).some((name) => /^(changes:|news:|visitor-became)/.test(name))) return true;
  const counts = await inStores("readonly", (...stores) => Promise.all(stores.map((store) => answerTo(store.count()))));
  return counts.some(Boolean);
}

async function keepInStep(mustAsk = false) {
  try {
    if (mustAsk || (await hasWork())) await (await import("./returning.js")).keepInStep(shown, mustAsk);
    else keep("player-before", null);
  } catch {
    // The browser keeps nothing, or the line has gone again.
  }
}

keepInStep();
addEventListener("online", () => keepInStep());
document.addEventListener("visibilitychange", () => document.hidden || keepInStep());
// A table's switches and its sheet change settings with no new page.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { method, action } = ctx.request;
  if (shown && method === "POST" && /\/(settings|preferences)\//.test(action)) keepInStep(true);
});
