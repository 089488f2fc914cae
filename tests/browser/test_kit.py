"""The kit for offline play is fetched when the line is free, and is kept whole or not at all."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_table import HANDS
from tests.support.browser import be, button, cards
from tests.support.client import Visitor
from tests.support.kits import caches_of, kit_of, look_away, wait_for_kit, wait_for_worker
from tests.support.processes import wait_until
from tests.support.sitting import Sitting

# What the service worker of release 0.1.0 did.
RELEASED = """
self.addEventListener("install", (event) => {
  event.waitUntil(caches.open("getaway-0123456789ab").then((cache) => cache.add("/version")));
  self.skipWaiting();
});
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
"""
HELD = "GET /offline/how-to-play/"
EVERY_TEXT = """async (name) => {
  const kept = await (await caches.open(name)).matchAll();
  return (await Promise.all(kept.map((response) => response.text()))).join();
}"""


def let_the_new_worker_in(page):
    """A message can keep the old one running, and Chromium lets a debugged worker idle on."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")

    def has_taken_over():
        if page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => !!waiting)"):
            devtools.send("ServiceWorker.stopAllWorkers")
        else:
            page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => 0)")
        return "getaway-0123456789ab" not in caches_of(page)

    wait_until(has_taken_over, "the old cache to go")
    devtools.detach()


def test_a_kit_outlasts_an_old_worker_a_lost_line_and_a_full_disk(site, open_page, relay_to):
    relay, member = relay_to(site), Visitor(site)
    member.sign_up()
    page = be(open_page(relay), member)
    released = {"body": RELEASED, "content_type": "text/javascript"}
    page.context.route("**/service-worker.js", lambda route: route.fulfill(**released), times=1)
    page.goto("/clubs/")
    look_away(page)
    assert list(caches_of(page)) == ["getaway-0123456789ab"]

    relay.hold(HELD, 60)
    page.goto("/")
    let_the_new_worker_in(page)
    wait_until(lambda: look_away(page) or HELD in relay.requests, "the download to begin")
    relay.drop()
    page.reload()
    expect(page.get_by_role("heading", name="Getaway cannot be reached")).to_be_visible()
    expect(page.get_by_role("link", name="Play offline")).to_be_hidden()
    relay.restore()
    page.reload()
    english = wait_for_kit(page)
    assert relay.requests.count("GET /offline/") == 1
    kept = page.evaluate(EVERY_TEXT, english["name"])
    assert not re.search(f'{member.name}|data-player=|name="(csrfmiddlewaretoken|post_key)"', kept)

    devtools, origin = page.context.new_cdp_session(page), {"origin": relay.url}
    used = devtools.send("Storage.getUsageAndQuota", origin)["usage"]
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": used + 60_000})
    page.goto("/settings/")
    page.get_by_label("اردو").check()
    button(page, "Save settings").click()
    expect(page.locator("html")).to_have_attribute("lang", "ur")
    wait_until(lambda: look_away(page) or page.evaluate("localStorage['kit-refused']"), "no room")
    assert kit_of(page) == english
    assert [name for name in caches_of(page) if "kit" in name] == [english["name"]]

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=2))
    urdu = wait_for_kit(page, language="ur")
    relay.drop()
    page.goto("/")
    expect(page.locator("html[lang=ur] #site-state")).to_have_attribute("data-now", "down")

    page.evaluate(
        "(name) => caches.open(name).then((kit) => kit.delete('/offline/'))", urdu["name"]
    )
    page.reload()
    expect(page.locator("#trying")).to_be_visible()
    expect(page.locator("#play-offline")).to_be_hidden()


def test_the_kit_waits_for_the_end_of_a_live_game(site, open_page, relay_to):
    relay = relay_to(site)
    page = open_page(relay)
    page.clock.install()
    sitting = Sitting(site, page, *HANDS, friends=["Bilal", "Chand"])
    page.goto("/")
    sitting.enter()
    wait_for_worker(page)
    page.clock.fast_forward(3000)
    cards(page, disabled=False).first.click()
    page.wait_for_timeout(1000)
    assert "GET /offline/" not in relay.requests
    for visitor in sitting.visitors:
        visitor.post(f"/r/{sitting.code}/leave/")
    wait_until(lambda: kit_of(page), "the kit")
