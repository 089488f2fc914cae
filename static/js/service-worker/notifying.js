// Shows a push, and takes a tap on it to its page. games/notifications/push/parcels.py writes it.
import { pathOf, windows } from "./stocking.js";

const pagesAt = async (url) => (await windows()).filter((page) => pathOf(page) === pathOf({ url: new URL(url, location.origin) }));
const markRead = (readAt) => fetch(readAt, { method: "POST" }).catch(() => {});

async function show({ title, body, lang, dir, url, tag, readAt, mustShow }) {
  const isOnShow = (await pagesAt(url)).some((page) => page.visibilityState === "visible" && page.focused);
  if (isOnShow && !mustShow) return;
  const { icon } = self.site;
  await self.registration.showNotification(title, { body, lang, dir, tag, icon, renotify: true, data: { url, readAt } });
}

async function goTo(url) {
  const [page] = await pagesAt(url);
  // Any other window may hold a game or a form, so none is taken away from it.
  await (page ? page.focus() : self.clients.openWindow(url));
}

self.addEventListener("push", (event) => event.data && event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  const { url, readAt } = event.notification.data;
  event.notification.close();
  event.waitUntil(Promise.allSettled([goTo(url), markRead(readAt)]));
});
