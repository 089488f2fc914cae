"""What a browser keeps for offline play."""

from tests.support.processes import wait_until

_KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
  }
  return kept;
}"""
_LABEL = "async () => (await caches.match('/offline/kit'))?.json()"
_PAGES_OWN_BYTES = """() => performance.getEntriesByType("resource")
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""
_LOOK_AWAY = """() => {
  for (const value of [true, false]) {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }
}"""


def caches_of(page):
    """The addresses in each cache."""
    return page.evaluate(_KEPT)


def kit_of(page):
    return page.evaluate(_LABEL) or {}


def wait_for_worker(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def look_away(page):
    """A page that is hidden asks for the kit at once, which saves a test three seconds."""
    wait_for_worker(page)
    page.evaluate(_LOOK_AWAY)
    page.wait_for_timeout(200)


def wait_for_kit(page, **label):
    def is_kept():
        look_away(page)
        return (kit := kit_of(page)) and label.items() <= kit.items()

    wait_until(is_kept, f"a kit with {label}")
    return kit_of(page)


def kilobytes_after_the_home_page(page, line):
    """Visits it, and counts what then comes down the line until the kit is whole."""

    def so_far():
        # On a busy machine the page's own last files come after the line has seemed idle.
        pages_own = page.evaluate(_PAGES_OWN_BYTES)
        return line.bytes_down - pages_own

    page.goto("/", wait_until="networkidle")
    before = so_far()
    wait_for_kit(page)
    return round((so_far() - before) / 1000, 1)
