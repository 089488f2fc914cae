// Turns Web Push on and off for this browser, or says why it cannot be. Only a tap asks for permission.
import { announce } from "../table/announcer.js";
import { ownZone, post } from "./posting.js";
import { giveUp, handIn, notifications, obtain, present } from "./subscribing.js";

// A browser that cannot reach its push service may never say so.
const PATIENCE_MS = 20000;
const byId = (id) => document.getElementById(id);
const [panel, button, trouble] = ["push", "push-switch", "push-trouble"].map(byId);
let isOn = "subscribed" in panel.dataset;

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && globalThis.PushManager && notifications)) {
    const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
    return isIos && !navigator.standalone ? "uninstalled" : "unsupported";
  }
  return notifications.permission === "denied" ? "refused" : null;
}

async function show() {
  const isWorking = !obstacle() && isOn && (await present().catch(() => null));
  const state = (panel.dataset.state = obstacle() ?? (isWorking ? "on" : "off"));
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
  button.classList.toggle("primary", state === "off");
}

async function refusalIn(sending) {
  const response = await sending.catch(() => null);
  if (response?.status === 204) return "";
  return response?.headers.get("Content-Type") === "text/plain" ? response.text() : panel.dataset.unreachable;
}

/** Each returns what went wrong, if anything did. */
async function turnOn() {
  const permission = await notifications.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "" : panel.dataset.unanswered;
  const tooLong = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const subscription = await Promise.race([obtain(panel.dataset.key), tooLong]);
  if (!subscription) return panel.dataset.failed;
  const refusal = await refusalIn(handIn(subscription, panel.dataset.key));
  isOn = !refusal;
  return refusal;
}

async function turnOff() {
  const refusal = await refusalIn(post("push/off"));
  isOn = Boolean(refusal);
  if (!isOn) await giveUp().catch(() => {});
  return refusal;
}

let changedAt = -Infinity;
button.addEventListener("click", async ({ detail, timeStamp }) => {
  // The second of two taps would undo the first.
  if (button.hasAttribute("aria-disabled") || (detail && timeStamp - changedAt < 450)) return;
  button.setAttribute("aria-disabled", "true");
  trouble.textContent = "";
  trouble.textContent = await (panel.dataset.state === "on" ? turnOff() : turnOn()).catch(() => panel.dataset.failed);
  await show();
  changedAt = performance.now();
  button.removeAttribute("aria-disabled");
  if (obstacle()) byId("push-state").focus();
  else announce(trouble.textContent || byId("push-state").innerText);
});

// They may have been to the browser's settings.
document.addEventListener("visibilitychange", show);
byId("choices").elements.zone.value = ownZone();
byId("zone").textContent = ownZone() || byId("zone").textContent;
show();
