// The service worker. config/views.py serves it joined with its imports, after setting `self.site`.
import { answerPage, answerPost } from "./answering.js";
import { fetchKit, giveWay, whileNavigating } from "./errands.js";
import { keptCopy } from "./gathering.js";
import "./notifying.js";
import { dropOtherStandIns, keepStandIn, mayBeKept, takeStock } from "./stocking.js";

takeStock();

self.addEventListener("install", (event) => {
  event.waitUntil(keepStandIn());
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherStandIns().then(takeStock).finally(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  if (event.data === "busy") giveWay();
  else if (event.data?.language) event.waitUntil(fetchKit(event.data, event.source));
});

function answerTo(request) {
  const url = new URL(request.url);
  if (request.mode === "navigate") return whileNavigating((request.method === "POST" ? answerPost : answerPage)(request, url));
  const isKept = url.pathname.startsWith(self.site.files) && mayBeKept(url.pathname);
  return isKept && keptCopy(url.pathname).then((kept) => kept ?? fetch(request));
}

self.addEventListener("fetch", (event) => {
  const answer = answerTo(event.request);
  // eslint-disable-next-line no-restricted-syntax -- It is taken for a payment's method of the same name.
  if (answer) event.respondWith(answer);
});
