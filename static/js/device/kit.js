// The kit is all that offline play needs, in one cache. Its label says which cache that is.

const SHELF = "getaway-shelf";
const LABEL = "/offline/kit";

/** `{name, version, language, size}`, or null unless every part of it is really there. */
export async function keptKit() {
  try {
    const kit = await (await caches.match(LABEL, { cacheName: SHELF })).json();
    const parts = (await caches.has(kit.name)) ? await (await caches.open(kit.name)).keys() : [];
    return parts.length >= kit.size ? kit : null;
  } catch {
    // There is none, or the browser refuses its caches, as on plain HTTP.
    return null;
  }
}

/** One write, so a kit takes the place of another whole or not at all. */
export async function labelKit(kit) {
  await (await caches.open(SHELF)).put(LABEL, new Response(JSON.stringify(kit)));
}

/** Tells `show` whether offline play would work: now, and whenever that may have changed. */
export function watchKit(show) {
  const look = async () => {
    const [kit, registration] = await Promise.all([keptKit(), navigator.serviceWorker?.getRegistration().catch(() => null)]);
    show(Boolean(kit && registration?.active));
  };
  navigator.serviceWorker?.addEventListener("message", ({ data }) => data === "kept" && look());
  document.addEventListener("visibilitychange", look);
  look();
}
