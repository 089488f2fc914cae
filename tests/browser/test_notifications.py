"""The bell, and a push from the real server to the real service worker, by way of the stand-in."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    be,
    button,
    enter_room,
    new_page,
    open_sheet,
    running_chromium,
    wait_to_hear,
)
from tests.support.client import Visitor
from tests.support.processes import wait_until
from tests.support.push import Phone, running_push_service
from tests.support.sitting import Sitting

SETTINGS = "/notifications/settings/"
# Chromium would subscribe at Google. All else here is its own.
SUBSCRIBING = """(subscription) => {
  const made = () => localStorage.made ? {
    options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.made)).buffer },
    toJSON: () => subscription,
    unsubscribe: async () => localStorage.removeItem("made"),
  } : null;
  if (!window.PushManager) return;
  PushManager.prototype.getSubscription = async () => made();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.made = JSON.stringify([...applicationServerKey]);
    return made();
  };
  const ask = Notification.requestPermission;
  window.asked = 0;
  Notification.requestPermission = () => (window.asked++, ask.call(Notification));
}"""
AN_IPHONE = """delete window.PushManager;
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
ON_SCREEN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, lang, dir, data }) => [title, body, lang, dir, data.url])"""
COUNT_PUSHES = """() => {
  const { waitUntil } = ExtendableEvent.prototype;
  self.handled = 0;
  PushEvent.prototype.waitUntil = function (work) {
    waitUntil.call(this, work.then(() => self.handled++));
  };
}"""
# No test can tap the system's tray, and only a real tap may open a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const done = [];
  WindowClient.prototype.focus = async function () { done.push(["focus", this.url]); };
  clients.openWindow = async (url) => done.push(["open", url]);
  const event = new NotificationEvent("notificationclick", { notification });
  let work;
  event.waitUntil = (promise) => (work = promise);
  dispatchEvent(event);
  await work;
  return done;
}"""


@pytest.fixture
def whole_page(site):
    """The shell that other tests use has no notifications."""
    errors, rules = [], "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with running_chromium(f"--host-resolver-rules={rules}", keeps_pages=True) as browser:
        yield new_page(browser, site, errors, timezone_id="Asia/Karachi")
    assert errors == []


def test_being_told_from_asking_to_the_phone_changing_hands(site, whole_page):
    page, phone, context = whole_page, Phone(), whole_page.context
    subscription = json.dumps({"endpoint": phone.endpoint, "keys": phone.keys})
    context.add_init_script(f"({SUBSCRIBING})({subscription})")
    hands = ["2S 3S", "KS QS", "6S 7S"]
    table = Sitting(site, page, *hands, friends=["Bilal", "Chand"], leader=2, name="Nani’s")
    room, tools = f"/r/{table.code}/", context.new_cdp_session(page)

    context.grant_permissions([])
    page.goto(SETTINGS)
    expect(page.get_by_text("set to block")).to_be_visible()
    expect(button(page, "Tell me on this device")).to_be_hidden()
    context.grant_permissions(["notifications"])
    page.reload()
    expect(page.locator("#zone")).to_have_text("Asia/Karachi")
    assert page.evaluate("asked") == 0
    button(page, "Tell me on this device").dblclick()
    wait_to_hear(page, "This device is told")
    assert page.evaluate("asked") == 1

    with running_push_service(site.folder / "data") as service:
        with page.expect_response("**/push/looking/"):
            enter_room(page, table.code)
        page.evaluate(HIDE, True)
        table.friend_plays(1, "6S")
        content = service.next_for(phone).content
    open_sheet(page, "Rules and more")
    expect(page.get_by_role("link", name="Notifications: 1 unread")).to_be_visible()

    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and workers, "the service worker")

    (worker,) = context.service_workers
    worker.evaluate(COUNT_PUSHES)

    def on_screen_after_push(**changes):
        # Chromium forgets a notification if it is asked for the list while it is putting it up.
        before = worker.evaluate("handled")
        to = {"origin": site.url, "registrationId": workers[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(content | changes)})
        wait_until(lambda: worker.evaluate("handled") > before, "the push")
        return page.evaluate(ON_SCREEN)

    assert on_screen_after_push() == []  # Its page is on show.
    shown = on_screen_after_push(mustShow=True)
    assert shown == [["Getaway", "Nani’s: it is your turn.", "en", "ltr", room]]
    assert worker.evaluate(TAP) == [["focus", site.url + room]]

    page.goto("/notifications/")
    expect(page.get_by_role("link", name="Nani’s: it is your turn.")).to_be_visible()
    expect(page.get_by_text("Unread")).to_have_count(0)
    assert on_screen_after_push(tag="second", lang="ur", dir="rtl")[0][2:4] == ["ur", "rtl"]
    assert worker.evaluate(TAP) == [["open", room]]

    assert on_screen_after_push(tag="third")
    context.clear_cookies()
    page.goto("/how-to-play/")
    wait_until(lambda: page.evaluate("!localStorage.made && !localStorage.push"), "its end")
    assert page.evaluate(ON_SCREEN) == []


def test_the_bell_works_where_push_cannot(site, open_page):
    (asha := Visitor(site)).sign_up()
    code = asha.open_room()
    page = be(open_page(site), asha)
    page.goto("/how-to-play/")
    site.call("news.deal_to_an_absent_host", code)
    wait_to_hear(page, "Notifications: 1 unread")
    page.get_by_role("link", name="Notifications: 1 unread").click()
    expect(page.get_by_role("listitem")).to_contain_text("Unread")
    expect(page.locator("#bell")).to_have_attribute("data-unread", "0")

    page.add_init_script(AN_IPHONE)
    page.get_by_role("link", name="Be told when the site is closed").click()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    page.add_init_script('Object.defineProperty(window, "isSecureContext", { value: false })')
    page.reload()
    expect(page.get_by_text("does not start with https")).to_be_visible()
    expect(page.get_by_text("The bell still shows everything")).to_be_visible()
