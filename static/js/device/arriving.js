// An online page tells the device who is playing. The rest is fetched once the page has loaded.
import { keep, kept, signedOutKey } from "./notes.js";

const shown = JSON.parse(document.documentElement.dataset.player ?? "null");

if (shown) {
  const known = kept("player");
  const isSame = known?.key === shown.key;
  // "" is a visitor, whose things a new guest takes over.
  if (!isSame) keep("player-before", known?.key ?? "");
  keep("player", { ...(isSame && known), ...shown });
  keep("lent", null);
}

// Signing out in another tab cannot reach this one's drafts.
addEventListener("storage", ({ key }) => key === "signed-out" && sessionStorage.clear());

const whenLoaded = () => import("./returning.js").then(({ keepInStep }) => keepInStep(shown), () => {});
if (signedOutKey() || document.readyState === "complete") whenLoaded();
else addEventListener("load", whenLoaded);
