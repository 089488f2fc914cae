"""The personal socket in a browser, through a relay that stands for a phone's line."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from config.addresses import own_host_names
from tests.benchmarks.event import Night
from tests.support.browser import be, button, cards, heard, locked_phone, wait_to_hear
from tests.support.client import Visitor
from tests.support.entrants import Entrant
from tests.support.kits import wait_for_kit
from tests.support.processes import wait_until

SOCKET = "GET /ws/me/"
COUNT_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    if (address.includes("/ws/me/")) sockets.push(this);
  }
};
"""
TAP_THE_CALL = """() => {
  const call = document.getElementById("call");
  new MutationObserver(() => call.querySelector("a")?.click()).observe(call, { childList: true });
}"""


class Phone:
    """A new account, in a browser whose line is `relay`."""

    def __init__(self, site, relay, open_page, **options):
        self.site, self.relay, self.player = site, relay, Visitor(site)
        self.player.sign_up()
        self.page = be(open_page(relay, **options), self.player)
        self.page.context.add_init_script(COUNT_SOCKETS)

    def call(self, function, *arguments):
        return self.site.call(f"news.{function}", self.player.name, *arguments)

    def asked_for(self, start):
        return [line for line in self.relay.requests if line.startswith(start)]

    def join_the_queue(self):
        self.player.post("/ranked/join/")
        self.call("offer_bots")
        self.page.goto("/ranked/")
        expect(button(self.page, "Fill the table with bots")).to_be_visible()
        self.wait_to_be_heard_from()

    def wait_to_be_heard_from(self):
        before = self.call("ticket_of")["seen_at"]
        wait_until(lambda: self.call("ticket_of")["seen_at"] != before, "the page's word")


@pytest.fixture
def phone(either_site, relay_to, open_page):
    yield Phone(either_site, relay_to(either_site), open_page)
    either_site.call("news.empty_the_queue")


def open_sockets(*pages):
    return [
        page.evaluate("sockets.filter((each) => each.readyState === 1).length") for page in pages
    ]


def test_a_slow_table_is_asked_for_once_and_back_does_not_return_to_it(phone):
    page = phone.page
    phone.join_the_queue()
    phone.relay.hold("GET /r/", 3)
    button(page, "Fill the table with bots").click()
    expect(cards(page).first).to_be_visible()
    table = urlsplit(page.url).path
    page.go_back()
    expect(page.get_by_role("link", name="Go to your table")).to_have_count(1)
    page.reload()
    other_tab = page.context.new_page()
    other_tab.goto("/how-to-play/")
    expect(other_tab.get_by_role("link", name="Go to your table")).to_be_visible()
    page.wait_for_timeout(2500)
    assert phone.asked_for("GET /r/") == [f"GET {table}"]


def test_the_queue_outlasts_requests_and_a_socket_that_are_never_answered(phone):
    page, relay = phone.page, phone.relay
    phone.join_the_queue()
    relay.hold("GET /ranked/status/", 600)
    phone.player.post("/ranked/join-by-ear/")
    wait_to_hear(page, "The site is not answering.")
    relay.restore()
    wait_to_hear(page, "30 seconds a turn")
    expect(page.locator("#refusal")).to_be_empty()
    relay.go_half_open()
    table = phone.call("deal_ranked_game")
    expect(cards(page).first).to_be_visible()
    assert phone.asked_for("GET /r/") == [f"GET {table}"]


def test_a_locked_phone_keeps_its_place_and_wakes_to_the_game_that_was_dealt(phone):
    page = phone.page
    phone.join_the_queue()
    joined_at = phone.call("ticket_of")["joined_at"]
    with locked_phone(page, phone.relay):
        page.wait_for_timeout(1500)  # For its last word to be read.
        phone.call("go_unheard", 40)
        page.wait_for_timeout(1500)
        assert not phone.call("ticket_of")["is_present"]
    wait_until(lambda: phone.call("ticket_of")["is_present"], "the page to wake")
    assert phone.call("ticket_of")["joined_at"] == joined_at
    with locked_phone(page, phone.relay):
        phone.call("deal_ranked_game")
    expect(cards(page).first).to_be_visible()


def test_an_entrant_who_loses_signal_as_the_round_changes_is_taken_to_the_next_table(phone):
    page, site = phone.page, phone.site
    event_id, _url = phone.call("stage_event")
    page.goto("/how-to-play/")
    # Their own tap on the call is as slow to load, and is not cancelled either.
    phone.relay.hold("GET /r/", 3)
    page.evaluate(TAP_THE_CALL)
    first = site.call("news.start_event", event_id)
    expect(page).to_have_url(re.compile(first))
    expect(cards(page).first).to_be_visible()
    phone.relay.drop()
    second = site.call("news.change_round", event_id)
    phone.relay.restore()
    # The line fails again between the call and the going.
    expect(page.get_by_role("link", name="Go to your table")).to_be_visible()
    phone.relay.drop()
    page.wait_for_timeout(2000)
    phone.relay.restore()
    expect(page).to_have_url(re.compile(second))
    expect(cards(page).first).to_be_visible()
    assert site.call("news.statuses", event_id) == ["in"] * 4
    assert phone.asked_for("GET /r/") == [f"GET {first}", f"GET {second}"]
    site.call("news.cancel_event", event_id)


@pytest.mark.parametrize("either_site", ["site"], indirect=True)
def test_tabs_share_one_socket_on_plain_http_and_outlive_the_tab_that_held_it(
    either_site, relay_to, open_page
):
    relay = relay_to(either_site)
    phone = Phone(either_site, relay, open_page)
    event_id, url = phone.call("stage_event")
    plain = f"http://{own_host_names()[-1]}:{relay.port}"
    phone.player.url = plain
    first, second, third = (
        be(phone.page, phone.player),
        *(phone.page.context.new_page() for _ in "23"),
    )
    first.goto(plain + url)
    assert not first.evaluate("isSecureContext")
    for tab in (second, third):
        tab.goto(f"{plain}/how-to-play/")
    wait_until(lambda: open_sockets(first, second, third) == [0, 0, 1], "one socket")

    phone.call("warn")
    for tab in (first, second, third):
        expect(tab.get_by_role("link", name="Read it")).to_be_visible()
    third.close()
    wait_until(lambda: sum(open_sockets(first, second)) == 1, "another tab to take over")
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: open_sockets(first, second) == [0, 1], "the tab on show to take over")
    with locked_phone(second, relay):
        either_site.call("news.cancel_event", event_id)
        wait_to_hear(first, "This event was cancelled.")
    assert heard(first).count("You have something new in Notices.") == 1


@pytest.mark.parametrize("either_site", ["site"], indirect=True)
def test_idle_pages_ask_for_nothing_and_one_with_nothing_to_hear_opens_no_socket(phone):
    home, relay = phone.page, phone.relay
    # A guest's room is not kept, so nobody can be called to it.
    phone.player.join(code := Visitor(phone.site, "Gul").open_room())
    room = home.context.new_page()
    for path in ("/how-to-play/", f"/r/{code}/"):
        room.goto(path, wait_until="networkidle")
    home.goto("/")
    assert [line for line in relay.requests if "/news/" in line and "later" not in line] == []
    assert phone.asked_for(SOCKET) == []
    wait_until(lambda: open_sockets(home) == [1], "the lobby's socket")
    host = Visitor(phone.site)
    public = host.open_room(is_public="on")
    seat = host.socket(public).ready()
    expect(home.locator(f"#room-{public}")).to_be_visible()
    home.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    home.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert open_sockets(home) == [0]
    seat.close()

    event_id, url = phone.call("stage_event")
    room.goto(url, wait_until="networkidle")
    wait_for_kit(room)
    phone.page = home.context.new_page()
    phone.join_the_queue()
    relay.requests.clear()
    for _ in range(2):
        phone.wait_to_be_heard_from()
    # The browser checks its service worker by itself.
    assert set(relay.requests) <= {"GET /service-worker.js"}
    phone.site.call("news.cancel_event", event_id)


def test_someone_who_came_in_a_crowd_listens_again_once_their_game_is_over(
    site, relay_to, open_page
):
    phone = Phone(site, relay_to(site), open_page)
    page, (event_id, url) = phone.page, phone.call("stage_event")
    page.goto(url)
    site.call("news.start_event", event_id)
    expect(cards(page).first).to_be_visible()
    page.add_init_script("sessionStorage.setItem('crowdUntil', Date.now() + 5000)")
    page.reload()
    page.wait_for_function("() => Date.now() > Number(sessionStorage.crowdUntil) + 1000")
    assert page.evaluate("sockets.length") == 0
    second = site.call("news.change_round", event_id)
    expect(page).to_have_url(re.compile(second))
    site.call("news.cancel_event", event_id)


def test_the_benchmarks_scripted_entrant_asks_for_what_a_browser_does(site, relay_to, open_page):
    def asked_for(relay):
        """But for static files and the offline kit, which a returning player has."""
        live = (line for line in relay.requests if re.match(r"GET /(e/|r/|ws/|version)", line))
        return {re.sub(r"=[^&]*", "=", line).removesuffix("&anywhere") for line in live}

    async def script():
        entrant = Entrant(night, other.name, other.http.cookies["sessionid"], line.port)
        browsing = asyncio.create_task(entrant.run(url))
        await asyncio.to_thread(over.wait)
        browsing.cancel()

    def wait_for_both(start):
        for relay in (phone.relay, line):
            wait_until(lambda r=relay: any(each.startswith(start) for each in r.requests), start)

    phone = Phone(site, relay_to(site), open_page, service_workers="block")
    other, line, night, over = Visitor(site), relay_to(site), Night(), threading.Event()
    other.sign_up()
    event_id, url = phone.call("stage_event", other.name)
    night.thinking_seconds = lambda: 600
    with ThreadPoolExecutor() as thread:
        scripted = thread.submit(asyncio.run, script())
        try:
            phone.page.goto(url)
            wait_for_both(SOCKET)
            site.call("news.touch_event", event_id)
            for relay in (phone.relay, line):
                wait_until(lambda r=relay: r.requests.count(f"GET {url}") > 1, "the live part")
            site.call("news.start_event", event_id)
            expect(cards(phone.page).first).to_be_visible()
            wait_for_both("GET /ws/r/")
        finally:
            over.set()
    scripted.result()
    site.call("news.cancel_event", event_id)
    assert not night.failures
    assert asked_for(line) == asked_for(phone.relay)
