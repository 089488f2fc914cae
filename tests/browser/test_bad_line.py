"""A game on a line that stalls, drops and dies without closing, and on a phone that is locked."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import card
from tests.support.browser import (
    be,
    button,
    cards,
    enter_room,
    heard,
    locked_phone,
    open_sheet,
    wait_to_hear,
)
from tests.support.client import Visitor
from tests.support.relay import DOWN, UP
from tests.support.sitting import Sitting

HANDS = ("QH 5C 9S 4D", "2H 6C 3S 5D", "KH 7C 4S 6D")
TOP_OF_HAND = "document.getElementById('hand').offsetTop"


@pytest.fixture
def table(request, relay_to, open_page):
    """Asha's page, behind a relay, with two scripted friends."""

    def sit(site=None, **settings):
        site = site or request.getfixturevalue("site")
        line = relay_to(site)
        sitting = Sitting(site, open_page(line), *HANDS, friends=("Bilal", "Chand"), **settings)
        return sitting.enter(), sitting.page, line

    return sit


def moves_of(sitting):
    return [
        move["card"] for move in sitting.site.call("latest_game", sitting.code)["record"]["moves"]
    ]


def test_a_card_and_a_message_arrive_once_whichever_way_the_line_is_dead(table, either_site):
    sitting, page, line = table(either_site)
    line.go_half_open(UP, DOWN)
    card(page, "Queen of Hearts").click()
    expect(card(page, "Queen of Hearts")).to_have_attribute("data-js-sent", "")
    card(page, "Five of Clubs").click()
    wait_to_hear(page, "You lead the Queen of Hearts.")
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "KH")
    sitting.friend_plays(1, "7C")
    wait_to_hear(page, "Your turn: follow Clubs.")

    # These two arrive, and their receipts do not.
    line.go_half_open(DOWN)
    card(page, "Five of Clubs").click()
    wait_to_hear(page, "You play the Five of Clubs.")
    line.go_half_open(DOWN)
    box = open_sheet(page, "Chat").locator("#chat-text")
    box.fill("Still here")
    box.press("Enter")
    box.press("Enter")
    expect(box).to_have_value("")

    expect(page.locator("#messages li")).to_have_count(1)
    assert moves_of(sitting) == ["QH", "2H", "KH", "7C", "5C"]
    said = heard(page)
    assert said.count("You play the Five of Clubs.") == 1
    assert not [text for text in said if "moved on" in text or "Connection lost" in text]


def test_with_no_line_the_page_says_so_and_plays_the_card_when_it_is_back(table):
    sitting, page, line = table()
    top = page.evaluate(TOP_OF_HAND)
    line.stall()
    card(page, "Queen of Hearts").click()
    expect(page.locator("#line")).to_contain_text("your card is not played yet")
    wait_to_hear(page, "your card is not played yet")
    assert (moves_of(sitting), page.evaluate(TOP_OF_HAND)) == ([], top)

    # Every copy that the stall held now arrives.
    line.restore()
    expect(page.locator("#line")).to_be_hidden()
    expect(card(page, "Queen of Hearts")).to_have_count(0)
    assert moves_of(sitting) == ["QH"]


def test_a_card_that_was_waiting_outlives_a_reload(table):
    sitting, page, line = table()
    line.drop()
    card(page, "Queen of Hearts").click()
    page.goto("about:blank")
    line.restore()
    page.go_back()
    wait_to_hear(page, "You lead the Queen of Hearts.")
    assert moves_of(sitting) == ["QH"]


def test_a_card_that_comes_too_late_is_not_played_and_the_page_says_why(table):
    sitting, page, line = table(turn_seconds=30, on_timeout="drop")
    line.drop()
    card(page, "Queen of Hearts").click()
    sitting.site.call("set_seconds_left", sitting.code, 0)
    sitting.friends[0].until(lambda: sitting.friends[0].playable)
    line.restore()
    expect(page.locator("#recap")).to_contain_text("You are out of this game, as your time ran out")
    assert "choice" not in sitting.site.call("latest_game", sitting.code)["causes"]


def test_a_line_slower_than_the_wait_for_a_receipt_still_plays(table):
    sitting, page, line = table()
    line.delay(1.4)
    card(page, "Queen of Hearts").click()
    wait_to_hear(page, "You lead the Queen of Hearts.")
    assert moves_of(sitting) == ["QH"]


def test_a_locked_phone_wakes_to_one_summary_seen_and_heard(table, either_site):
    sitting, page, line = table(either_site)
    card(page, "Queen of Hearts").click()
    wait_to_hear(page, "Bilal to play.")
    with locked_phone(page, line):
        for friend, played in ((0, "2H"), (1, "KH"), (1, "7C")):
            sitting.friend_plays(friend, played)
    missed = "While you were gone: 1 trick ended. You are still in."
    expect(page.locator("#recap p")).to_have_text(missed)
    wait_to_hear(page, missed)
    assert heard(page)[-2:] == [
        "Bilal to play.",
        f"{missed} You hold 3 cards. On the table: Chand Seven of Clubs. Your turn: follow Clubs.",
    ]
    expect(page.locator("#move-list")).to_contain_text("Chand wins the trick.")
    button(page, "Dismiss").click()
    expect(page.locator("#recap")).to_be_hidden()
    expect(card(page, "Five of Clubs")).to_be_focused()


def test_each_sign_of_waking_opens_a_new_socket_at_once(table):
    _sitting, page, _line = table()
    for wake in (
        "dispatchEvent(new Event('online'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "document.dispatchEvent(new Event('visibilitychange'))",
    ):
        opened = page.evaluate(
            f"""() => {{
              let opened = 0;
              const Real = WebSocket;
              window.WebSocket = function (url) {{ opened++; return new Real(url); }};
              {wake};
              window.WebSocket = Real;
              return opened;
            }}"""
        )
        assert opened == 1, wake


def test_a_ranked_game_outlasts_a_call_that_runs_into_the_reserve(either_site, relay_to, open_page):
    asha, line = Visitor(either_site), relay_to(either_site)
    asha.sign_up()
    code = either_site.call("ranked_game_with_bots", asha.name)
    page = be(open_page(line), asha)
    enter_room(page, code)
    playable = cards(page, disabled=False).first
    expect(playable).to_be_visible()
    with locked_phone(page, line):
        # The turn's own time has gone, and some of the reserve.
        either_site.call("set_seconds_left", code, 25)
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(1\d|2[0-5])$"))
    line.go_half_open()
    tapped = playable.get_attribute("id")
    playable.click()
    expect(page.locator("[data-js-sent]")).to_have_count(0)
    game = either_site.call("latest_game", code)
    seat = game["names"].index(asha.name)
    assert [move["card"] for move in game["record"]["moves"] if move["seat"] == seat] == [
        tapped[1:]
    ]
    assert "timeout" not in game["causes"]
