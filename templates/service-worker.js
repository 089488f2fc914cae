// Keeps only the offline page. Every other page is live, so none is ever served from a cache.
const CACHE = "getaway-{{ site_version }}";
const OFFLINE = "{% url 'offline' %}";
const ASSETS = [
  "{% static 'css/site.css' %}",
  "{% static 'js/offline.js' %}",
  "{% static 'img/mark.svg' %}",
  "{% static 'img/band.svg' %}",
];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...ASSETS])));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const dropOld = async () => {
    for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(dropOld());
});

/** No content leaves the page as it is, with what was typed and the key that makes a retry safe. */
async function stayOnTheForm(request) {
  // This is Back, to a post that the browser will not send again unasked.
  if (request.cache === "only-if-cached") return Response.redirect(request.url, 303);
  for (const page of await self.clients.matchAll()) page.postMessage("unsent");
  return new Response(null, { status: 204 });
}

async function pageOrOffline(request) {
  const response = await fetch(request).catch(() => null);
  // A proxy answers 502 while the site behind it is down.
  if (response && response.status !== 502) return response;
  return (await caches.match(OFFLINE, { ignoreVary: true })) ?? response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "POST") {
    event.respondWith(fetch(request).catch(() => stayOnTheForm(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(pageOrOffline(request));
  } else if (ASSETS.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
