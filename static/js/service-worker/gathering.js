// Fetches pages and all that they name, and all that those files name in turn.

const PATIENCE_MS = 60000;
const IN_ANY_TEXT = new RegExp(`["'(](${self.site.files}[\\w./-]+\\.\\w+)`, "g");
const IMPORTED = /\b(?:from|import)\s*\(?["\x27](\.[\w./-]+\.js)["\x27]/g;
const IN_A_SHEET = /url\(["\x27]?([\w./-]+)["\x27)]/g;
const NAMED_IN = { html: [IN_ANY_TEXT], javascript: [IN_ANY_TEXT, IMPORTED], css: [IN_A_SHEET] };

/** It looks twice, as another cache may be deleted while it looks. */
export function keptCopy(address, cacheName) {
  const look = () => caches.match(address, { cacheName, ignoreVary: true });
  return look().catch(look).catch(() => null);
}

/** The whole answer, or an error. A line may die without a word, so this gives up in the end. */
export async function fetchWhole(address, signal, options) {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  signal?.addEventListener("abort", giveUp);
  if (signal?.aborted) giveUp();
  try {
    const response = await fetch(address, { ...options, redirect: "error", signal: patience.signal });
    if (!response.ok) throw new Error(`${address} was answered with ${response.status}`);
    await response.clone().blob();
    return response;
  } finally {
    clearTimeout(timer);
  }
}

async function namedBy(response, address) {
  const patterns = NAMED_IN[/html|javascript|css/.exec(response.headers.get("Content-Type"))] ?? [];
  // Only the system asks for the home screen's icon, when the site is installed.
  const text = patterns.length ? (await response.text()).replace(/<link\srel="apple-touch-icon"[^>]*>/, "") : "";
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
  return found.map(([, name]) => new URL(name, new URL(address, location)).pathname);
}

/** Fills a cache, one file at a time, going on from where it last stopped. Returns how many it holds. */
export async function gather(cacheName, pages, fetchPage, signal) {
  const cache = await caches.open(cacheName);
  const wanted = new Set(pages);
  for (const address of wanted) {
    let response = await keptCopy(address, cacheName);
    if (!response) {
      // A file's address changes with its contents, so an older kit's copy is as good as a new one.
      response = pages.includes(address) ? await fetchPage(address) : ((await keptCopy(address)) ?? (await fetchWhole(address, signal)));
      await cache.put(address, response.clone());
    }
    for (const named of await namedBy(response, address)) wanted.add(named);
  }
  return wanted.size;
}
