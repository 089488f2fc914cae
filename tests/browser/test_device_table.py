"""The table on the device, in a browser. `test_offline.py` has the server stopped."""

import json
import re

from playwright.sync_api import expect

from games.engine import TakeCards
from games.engine.record import Record, record_to_json
from tests.browser.test_accessibility import check
from tests.support.browser import (
    button,
    cards,
    close_sheet,
    heard,
    open_sheet,
    play_to_the_end,
    wait_to_hear,
)
from tests.support.games import position
from tests.support.kits import look_away

TABLE = "/offline/table/"
STORED = """([name, change]) => new Promise((resolve) => {
  indexedDB.open("getaway").onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction(name, "readwrite").objectStore(name);
    store.getAll().onsuccess = ({ target: { result: rows } }) => {
      if (change) store.put({ ...rows[0], ...change, game: { ...rows[0].game, ...change.game } });
      store.transaction.oncomplete = () => resolve(rows);
    };
  };
})"""
FILL_THE_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
  window.freeSomeSpace = () => void (IDBObjectStore.prototype.put = put);
}"""


def stored(page, name="tables", **change):
    return page.evaluate(STORED, [name, change or None])


def ready(page):
    expect(page.locator("#room[data-live]")).to_be_attached()
    return page


def wish(page, **wished):
    page.goto("/version")
    page.evaluate("(wish) => sessionStorage.setItem('offline-wish', wish)", json.dumps(wished))
    page.goto(TABLE + "?lesson" * (wished["kind"] == "lesson"))
    return ready(page)


def sit(page, *hands, leader=0, **rules):
    wish(page, kind="bots", choices={"players": len(hands), "level": "strong"})
    page.goto("/version")
    stored(page, game={"record": record_to_json(Record(position(*hands, leader=leader, **rules)))})
    page.goto(TABLE)
    return ready(page)


def tap(page, name):
    expect(page.locator("[data-js-settling]")).to_have_count(0)
    button(page, name).click()


def moves_of(page):
    return [move.get("card", move["do"]) for move in stored(page)[0]["game"]["record"]["moves"]]


def test_a_hint_a_take_a_surrender_the_tally_and_leaving(page):
    sit(page, "2H 9C 3S", "5H 8C 7D", "9H 7C 4S", take_cards=TakeCards.FREE)
    wait_to_hear(page, "You hold 3 cards. Your turn to lead.")
    check(page, also_dark=False)
    tap(page, "Hint")
    wait_to_hear(page, "Hint: ")
    tap(page, "Take Cards")
    tap(page, "Take the cards")
    expect(cards(page)).to_have_count(6)
    tap(page, "What is known")
    expect(page.locator("#knowledge li")).to_have_count(1)
    close_sheet(page)
    tap(page, "Surrender")
    tap(page, "Offer to surrender")
    wait_to_hear(page, "You lose: you surrendered.")
    expect(page.locator("#tally li").last).to_have_text("Guest 1 of 1")

    dealer = stored(page)[0]["game"]["dealer"]
    expect(page.locator("[data-js-settling]")).to_have_count(0)
    button(page, "Play again").dblclick()
    wait_to_hear(page, "A new game is dealt.")
    game = stored(page)[0]["game"]
    assert game["dealer"] == (dealer + 1) % 3
    wish(page, kind="bots", choices={"players": 8})
    expect(page.locator("#notice")).to_contain_text("You have an unfinished game")
    tap(open_sheet(page, "Rules and more"), "Leave room")
    tap(page, "Leave and lose")
    page.wait_for_url("/")
    (table,) = stored(page)
    assert (table["game"]["id"], table["tally"]["games"]) == (game["id"], 2)
    assert table["game"]["left_at"]


def test_the_player_is_told_once_that_steady_stands_in_for_a_search_that_fails(page):
    page.add_init_script("Worker = class { constructor() { throw new Error('no memory'); } }")
    sit(page, "2H 3H 2C 3C", "5H 6H 5C 6C", "8H 9H 8C 9C")
    tap(page, "Hint")
    wait_to_hear(page, "It is only a quick guess.")
    tap(page, "Two of Hearts")
    expect(page.locator("#notice")).to_contain_text("a Steady one stood in")
    play_to_the_end(page)
    assert sum("stood in" in line for line in heard(page)) == 1


def test_two_tabs_share_one_game_and_a_full_disk_is_told_and_caught_up_with(page):
    sit(page, "2H 3H 2C 3C 2D 3D", "5H 6H 5C 6C 5D 6D", "8H 9H 8C 9C 8D 9D")
    deaf = page.context.new_page()
    deaf.add_init_script("BroadcastChannel = class { postMessage() {} }")
    deaf.goto(TABLE)
    ready(deaf)
    tap(page, "Two of Hearts")
    expect(cards(page)).to_have_count(5)
    tap(deaf, "Two of Clubs")
    wait_to_hear(deaf, "The table had already moved on, so that was not played.")
    wait_to_hear(deaf, "You lead the Two of Hearts.")
    expect(page.locator("#status.mine")).to_be_visible()
    before = moves_of(page)
    assert before[0] == "2H"
    assert "2C" not in before
    deaf.close()

    page.evaluate(FILL_THE_DISK)
    expect(page.locator("[data-js-settling]")).to_have_count(0)
    cards(page, disabled=False).first.click()
    wait_to_hear(page, "This device’s storage is full")
    expect(page.locator("#notice")).to_contain_text("the game is not being saved")
    assert moves_of(page) == before
    play_to_the_end(page)
    wait_to_hear(page, "This device’s storage is full", times=2)
    page.route("**/offline/player/", lambda route: route.abort())
    tap(page, "Play again")
    expect(page.locator("#status.mine")).to_be_visible()
    page.evaluate("freeSomeSpace()")
    look_away(page)
    expect(page.locator("#staff-note")).to_be_empty()
    expect(page.locator("#notice")).to_be_hidden()
    assert sum("storage is full" in line for line in heard(page)) == 2
    assert (len(stored(page, "finished")), stored(page)[0]["tally"]["games"]) == (1, 1)

    for damage in ({"tally": {}}, {"game": {"level": "none"}}):
        stored(page, **damage)
        page.reload()
        expect(page.get_by_text("What was saved on this device is damaged")).to_be_visible()
        wish(page, kind="bots", choices={"players": 3})
        expect(page.locator("#status.mine")).to_be_visible()

    stored(page, version=2, revision=999)
    expect(page.locator("[data-js-settling]")).to_have_count(0)
    cards(page, disabled=False).first.click()
    expect(page.get_by_text("It was saved by a newer version")).to_be_visible()


def test_a_lesson_is_played_by_keys_with_settings_that_are_kept_on_the_device(page):
    wish(page, kind="lesson", slug="tochoo")
    expect(page).to_have_title(re.compile("The tochoo"))
    button(page, "Settings").click()
    for label in ("thulla", "Dark", "Confirm before playing a card"):
        page.get_by_label(label, exact=True).check()
    page.get_by_label("Single-letter keys at the table").uncheck()
    button(page, "Save settings").click()
    wait_to_hear(page, "Your settings are saved.")
    expect(page.locator("#status")).to_contain_text("so play a thulla")
    page.keyboard.press("Alt+Shift+S")
    wait_to_hear(page, "Sorted by rank.")
    expect(cards(page).first).to_have_accessible_name("Three of Diamonds")

    page.reload()
    expect(ready(page).locator("html")).to_have_attribute("data-theme", "dark")
    expect(cards(page).first).to_be_focused()
    page.keyboard.press("Alt+Shift+?")
    expect(page.get_by_text("Single letters are off")).to_be_visible()
    close_sheet(page)
    for card in ("Ace of Spades", "Three of Diamonds"):
        expect(page.locator("#status.mine")).to_be_visible()
        button(page, card).press("Enter")
        wait_to_hear(page, f"{card} chosen.")
        button(page, card).press("Enter")
        expect(button(page, card)).to_have_count(0)
    wait_to_hear(page, "The lesson is over. A thulla stops the trick.")
    tap(page, "Next lesson")
    expect(page.get_by_role("heading", name="Lesson 3 of 4")).to_be_visible()

    # The phone changes hands, and the next person has a lesson of their own.
    stored(page, owner="asha", game={"id": "0" * 32})
    page.evaluate("localStorage.player = JSON.stringify({ key: 'asha', name: 'Asha' })")
    page.reload()
    expect(page.get_by_text("Playing as Asha.")).to_be_visible()
