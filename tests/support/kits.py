"""What a browser keeps for offline play."""

import requests
from playwright.sync_api import expect

from tests.support.processes import wait_until

_KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
  }
  return kept;
}"""
_LABEL = "async () => (await caches.match('/offline/kit'))?.json()"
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


def wait_for_kit(page, **label):
    def is_kept():
        look_away(page)
        return (kit := kit_of(page)) and label.items() <= kit.items()

    wait_until(is_kept, f"a kit with {label}")
    return kit_of(page)


def visit_home(page):
    page.goto("/")
    wait_for_kit(page)
    page.reload()  # A first visit would wait three seconds to make its offer.
    expect(page.locator("#on-device")).to_be_visible()
    return page


def bytes_of(addresses, **options):
    """Compressed bodies and their headers."""
    with requests.Session() as http:
        http.trust_env = False
        replies = (http.get(address, stream=True, timeout=30, **options) for address in addresses)
        return sum(
            len(reply.raw.read()) + sum(len(k + v) + 4 for k, v in reply.headers.items())
            for reply in replies
        )


def kilobytes_of_the_kit(site, page):
    """All of it, though the home page and a live table have already fetched much of it."""
    kit = kit_of(page)
    addresses = [site.url + path for path in caches_of(page)[kit["name"]]]
    return round(bytes_of(addresses, headers={"Accept-Language": kit["language"]}) / 1000, 1)
