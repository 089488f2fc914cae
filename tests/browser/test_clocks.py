"""The reserve, the stand-in, nudges and pauses, as they are seen, heard and felt."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import TWO_FRIENDS
from tests.support.browser import button, cards, enter_room, heard, wait_to_hear
from tests.support.processes import wait_until

HANDS = ("2H 3H 4H 5H", "6H 7H 8H 9H", "JH QH KH AH")

TWO_ROWS = "2H 3H 4H 5H 2S 3S 4S 5S 2C 3C 4C 5C 2D"
COVERED = """() => [...document.querySelectorAll("#hand .card, #asks .prompt button")]
  .filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }).map((each) => each.id)"""


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.add_init_script("window.buzzes = []; navigator.vibrate = (how) => buzzes.push(how);")
    return page


def test_the_reserve_runs_then_a_bot_plays_and_any_card_takes_the_seat_back(site, phone, sit):
    clock = {"turn_seconds": 30, "reserve_seconds": 60, "on_timeout": "stand_in"}
    sitting = sit(*HANDS, **clock, **TWO_FRIENDS)
    button(phone, "Clock").press("Enter")
    wait_to_hear(phone, "Seconds in reserve: 60.")
    site.call("set_seconds_left", sitting.code, 50)
    wait_to_hear(phone, "You are using your reserve. Seconds left: ")
    expect(phone.locator("[data-reserve] #clock")).to_be_visible()

    site.call("set_seconds_left", sitting.code, 0)
    wait_to_hear(phone, "You are marked absent")
    expect(phone.locator("#move-list")).to_contain_text("A bot leads the")
    expect(phone.locator("#seat-s")).to_contain_text("absent")
    expect(button(phone, "I’m back")).to_be_in_viewport()
    cards(phone).first.press("Enter")
    wait_to_hear(phone, "You have your seat back.")
    expect(phone.locator("#seat-s")).not_to_contain_text("absent")

    site.call("set_seconds_left", sitting.code, 50)
    wait_to_hear(phone, f"{sitting.visitors[0].name} is using their reserve.")


def test_nudges_and_a_pause_by_keyboard(site, phone, sit):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    friend = sitting.friends[0]
    phone.keyboard.press("ArrowRight")
    site.call("pass_idle_time", sitting.code, 30)
    friend.send(do="nudge")
    wait_to_hear(phone, "The others are waiting for you.")
    expect(phone.locator("#status")).to_contain_text("waiting for you")
    assert [150, 80, 150] in phone.evaluate("buzzes")
    phone.keyboard.press("Enter")
    expect(phone.locator("#nudged")).to_be_hidden()

    for name, seconds, cue in (
        ("Nudge", 19, "now nudge"),
        ("Hand the seat to a bot", 39, "now hand"),
    ):
        expect(phone.locator("[data-when-due]", has_text=name)).to_be_attached()
        expect(button(phone, name)).to_be_hidden()
        site.call("pass_idle_time", sitting.code, seconds)
        wait_to_hear(phone, cue)
        button(phone, name).press("Enter")
    wait_to_hear(phone, f"for {sitting.visitors[0].name}.")

    friend.send(do="ask_pause")
    wait_to_hear(phone, "asks for a pause.")
    button(phone, "Pause the game").press("Enter")
    wait_to_hear(phone, "The host has paused the game")
    expect(button(phone, "Resume the game")).to_be_focused()
    phone.keyboard.press("Enter")
    wait_to_hear(phone, "The game goes on.")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_question_covers_no_card_and_the_end_of_a_pause_gives_the_turn(phone, sit):
    phone.emulate_media(reduced_motion="reduce")
    sit(TWO_ROWS, *HANDS[1:], **TWO_FRIENDS).friends[0].send(do="ask_pause")
    wait_to_hear(phone, "asks for a pause.")
    expect(phone.locator("#pause-asked")).to_be_in_viewport(ratio=1)
    expect(phone.locator("[data-js-settling]")).to_have_count(0)
    assert phone.evaluate(COVERED) == []

    button(phone, "Pause the game").press("Enter")
    button(phone, "Resume the game").press("Enter")
    wait_to_hear(phone, "Your turn to lead.", times=2)


def test_someone_who_slept_through_their_time_is_not_warned_and_sees_why(site, phone, sit):
    sitting = sit(*HANDS, turn_seconds=30, **TWO_FRIENDS)
    phone.evaluate("const now = performance.now() + 60_000; performance.now = () => now; 0")
    expect(phone.locator("#clock")).to_have_text("0")
    button(phone, "Clock").press("Enter")
    wait_to_hear(phone, "Seconds left: 0.")
    phone.wait_for_timeout(300)
    assert "5 seconds left." not in heard(phone)

    site.call("set_seconds_left", sitting.code, 0)
    wait_until(lambda: site.call("latest_game", sitting.code)["causes"], "the timeout")
    enter_room(phone, sitting.code)
    wait_to_hear(phone, "your time ran out")
    expect(phone.locator("#recap")).to_contain_text("your time ran out")
    expect(phone.locator("#recap")).to_be_visible()
