// This browser's subscription to Web Push. Its note in localStorage has every page load upkeep.js.
import { keep } from "../device/notes.js";
import { ownZone, post } from "./posting.js";

const page = document.documentElement;
/** iOS has it only from 16.4, and only once the site is installed. */
// eslint-disable-next-line compat/compat -- Whoever uses it checks that it is there.
export const notifications = globalThis.Notification;

/** While this stays the same, the site has nothing new to learn of the subscription. */
export const circumstances = () => [JSON.parse(page.dataset.player ?? "{}").key, ownZone(), new Date().toDateString()].join();

// eslint-disable-next-line no-restricted-syntax -- It is taken for a newer property of the same name.
export const worker = () => navigator.serviceWorker.ready;
// eslint-disable-next-line no-restricted-syntax -- switch.js lets no browser that lacks it get this far.
const manager = async () => (await worker()).pushManager;
export const present = async () => (await manager()).getSubscription();

const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** The browser's part, for which it goes to its push service. */
export async function obtain(key) {
  const applicationServerKey = bytesOf(key);
  const former = await present();
  if (former && `${new Uint8Array(former.options.applicationServerKey)}` === `${applicationServerKey}`) return former;
  await former?.unsubscribe();
  return (await manager()).subscribe({ userVisibleOnly: true, applicationServerKey });
}

export async function handIn(subscription, key) {
  const { endpoint, keys } = subscription.toJSON();
  const response = await post("push/on", { endpoint, ...keys, key, zone: ownZone() });
  if (response.status === 204) keep("push", circumstances());
  return response;
}

/** What is already on the screen goes too, as the phone may be someone else's now. */
export async function giveUp() {
  for (const shown of await (await worker()).getNotifications()) shown.close();
  await (await present())?.unsubscribe();
  keep("push", null);
}
