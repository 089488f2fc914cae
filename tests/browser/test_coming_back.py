"""A phone whose line returns, with games that were played offline on it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import be, button, wait_to_hear
from tests.support.client import PASSWORD, Visitor
from tests.support.processes import wait_until

SAVE = """async ([game, kind]) => {
  const { saveTable, tableOf } = await import("/static/js/device/store.js");
  const { playerHere } = await import("/static/js/device/person.js");
  const owner = playerHere().key;
  const table = (await tableOf(owner, kind)) ?? { owner, kind, revision: 0 };
  await saveTable({ ...table, game }, game.finished_at ? [game] : []);
}"""
EVERYTHING_KEPT = """async () => {
  const { answerTo, inStores } = await import("/static/js/device/store.js");
  const rows = await inStores("readonly", (...stores) =>
    Promise.all(stores.map((store) => answerTo(store.getAll()))));
  const pages = [];
  for (const name of await caches.keys()) {
    for (const page of await (await caches.open(name)).matchAll()) pages.push(await page.text());
  }
  return JSON.stringify([rows, { ...localStorage }, { ...sessionStorage }, document.cookie, pages]);
}"""
HAS_SETTLED = "(name) => localStorage.player?.includes(name) && !localStorage['player-before']"


def call(page, module, function, *arguments):
    script = "async ([at, name, given]) => (await import(at))[name](...given)"
    return page.evaluate(script, [f"/static/js/device/{module}.js", function, arguments])


def play(page, site, **changes):
    game = site.call("returning.changed_game", changes)
    page.evaluate(SAVE, [game, "bots"])
    return game["id"]


def account_at(site):
    member = Visitor(site)
    member.sign_up()
    return member


def sign_in(page, name):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_role("link", name=f"Your account: {name}")).to_be_visible()
    wait_until(lambda: page.evaluate(HAS_SETTLED, name), "the device to meet them")


def test_games_and_settings_arrive_once_and_signing_out_clears_the_phone(site, open_page):
    member = account_at(site)
    page = be(open_page(site, viewport=SMALL), member)
    other_tab = page.context.new_page()
    for tab in (page, other_tab):
        tab.goto("/leaderboard/")
    key = call(page, "person", "playerHere")["key"]

    # The server takes the first game, and its answer is lost.
    page.route("**/offline/games/", lambda route: (route.fetch(), route.abort()), times=1)
    first = play(page, site)
    assert call(page, "sending", "sendFinished") == {}
    assert call(page, "sending", "waitingCount") == 1
    assert call(other_tab, "sending", "sendFinished") == call(page, "sending", "sendFinished")
    assert list(call(page, "sending", "sendFinished")) == [first]

    other_tab.close()
    page.reload()
    wait_to_hear(page, "1 offline game was added to your history.")
    call(page, "sending", "waitingCount")  # Fetches the test's own scripts while it can.
    call(page, "person", "playerHere")
    call(page, "store", "tableOf", key, "bots")
    page.context.set_offline(True)
    for changes in ({"seed": 2}, {"seed": 4}, {"moves": 9}):
        play(page, site, **changes)
    call(page, "person", "changePreferences", {"theme": "dark"})
    assert call(page, "sending", "waitingCount") == 3
    page.context.set_offline(False)
    wait_to_hear(page, "2 offline games were added to your history.")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#device-news")).to_contain_text("history. The record stops before the end")
    assert site.call("returning.offline_games_of", member.name) == 3
    assert site.call("returning.theme_of", member.name) == "dark"
    check(page, also_dark=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert len(json.loads(download.value.path().read_text())["moves"]) == 9

    page.goto("/account/")
    expect(page.locator("#leaving")).to_contain_text("not been added", use_inner_text=True)
    play(page, site, seed=3)
    unfinished = play(page, site, moves=5, finished_at=None)
    page.evaluate("sessionStorage.setItem('draft', 'a secret')")
    page.evaluate("(key) => (localStorage['visitor-became'] = JSON.stringify(key))", key)
    button(page, "Sign out").click()
    expect(page.locator("#leaving")).to_be_focused()
    expect(page.get_by_text("You have an unfinished offline game")).to_be_visible()
    assert site.call("returning.offline_games_of", member.name) == 4
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    wait_until(lambda: "signed_out" not in page.evaluate("document.cookie"), "the clearing")
    private = "|".join([member.name, key, first, unfinished, "a secret"])
    assert re.findall(private, page.evaluate(EVERYTHING_KEPT)) == []
    assert call(page, "person", "playerHere")["name"] == ""


def test_on_a_shared_phone_games_go_only_to_whoever_played_them(site, page):
    asha, bilal = account_at(site).name, account_at(site).name
    news = page.locator("#device-news")
    sign_in(page, asha)
    page.context.clear_cookies()
    page.route("**/offline/player/", lambda route: route.abort())
    page.goto("/offline/")
    expect(page.get_by_text(f"Playing as {asha}.")).to_be_visible()
    play(page, site)
    button(page, "Not you?").click()
    expect(button(page, f"I am {asha}")).to_be_visible()
    play(page, site, seed=2)
    page.unroute("**/offline/player/")

    # Her sign-in has lapsed, so the visitor becomes a guest, and her game waits.
    page.goto("/")
    expect(news).to_contain_text("1 offline game was added to your history.")
    sign_in(page, bilal)
    expect(news).to_contain_text("A visitor played 1 game offline")
    button(page, "No, someone else").click()
    page.goto("/accounts/logout/")
    button(page, "Sign out").click()
    expect(news).to_contain_text("1 offline game was added to your history.")
    assert site.call("returning.offline_games_of", bilal) == 0

    sign_in(page, asha)
    expect(news).to_contain_text("1 offline game was added to your history.")
    assert site.call("returning.offline_games_of", asha) == 1
    button(page, "Yes, add to my history").click()
    wait_until(lambda: site.call("returning.offline_games_of", asha) == 2, "the visitor's game")
    page.get_by_role("link", name="Your profile and games").click()
    expect(page.get_by_role("link", name="Offline game")).to_have_count(2)

    # This one arrives after the list has been drawn.
    play(page, site, seed=4)
    page.reload()
    expect(page.get_by_role("link", name="Offline game")).to_have_count(3)
    expect(news).to_contain_text("1 offline game was added to your history.")
