// In a subscribed browser: ends the subscription when its person has gone, and renews it daily.
import { kept } from "../device/notes.js";
import { post } from "./posting.js";
import { circumstances, giveUp, handIn, notifications, obtain, worker } from "./subscribing.js";

const table = document.getElementById("room")?.dataset.socket?.split("/")[3];
const quietly = (work) => work.catch(() => {}); // The next page tries again.

async function renew() {
  const isAllowed = notifications?.permission === "granted";
  if (isAllowed && kept("push") === circumstances()) return;
  const { isOn, key } = await (await fetch("/notifications/push.json")).json();
  if (isOn && isAllowed) return handIn(await obtain(key), key);
  if (isOn) await post("push/off");
  await giveUp();
}

async function closeWhatLedHere() {
  for (const shown of await (await worker()).getNotifications()) {
    if ([shown.data?.url, "/notifications/"].includes(location.pathname)) shown.close();
  }
}

function noteWhetherShown() {
  if (!kept("push")) return;
  // A hidden table's socket may stay open, so the site cannot tell that by itself.
  if (table) quietly(post("push/looking", { away_from: document.hidden ? table : "" }));
  if (!document.hidden) quietly(closeWhatLedHere());
}

quietly(renew());
noteWhetherShown();
document.addEventListener("visibilitychange", noteWhetherShown);
