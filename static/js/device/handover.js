// The server changes a cookie whenever a browser passes to someone else. Pages from before must go.
import { keep, kept } from "./notes.js";

const latest = () => document.cookie.match(/(?:^|;\s)handover=(\w+)/)?.[1] ?? null;
const mine = latest();

/** This is the first page that the new person has opened. */
export const isHandedOver = mine !== null && kept("handover") !== mine;

if (isHandedOver) {
  keep("takenTo", null);
  // Other tabs hear of this.
  keep("handover", mine);
}

try {
  // A tab keeps drafts and unsent moves.
  if (mine && sessionStorage.handover !== mine) {
    sessionStorage.clear();
    sessionStorage.handover = mine;
  }
} catch {
  // The browser keeps nothing.
}

function leaveIfHandedOver() {
  if ([mine, null].includes(latest())) return;
  document.documentElement.hidden = true;
  location.reload();
}

for (const type of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(type, leaveIfHandedOver);
