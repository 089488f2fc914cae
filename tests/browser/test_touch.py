"""A finger on the table: nothing moves under it, and a card can be thrown or chosen early."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import button, cards, close_sheet, open_sheet, result, wait_to_hear
from tests.support.client import Visitor
from tests.support.screen import come_to_rest, middle_of
from tests.support.sitting import Sitting

LARGE = "2S 3S 4S 5S 6S 7S 8S 9S TS JS 4H 5H 6H 7H 8H 2D 3D 4D 5D 6D 7D 8D 9D TD"
# Notes every place at which the hand is drawn, not only where it ends up.
WATCH_PLACES = """() => {
  window.places = new Set();
  const boxes = () => [...document.querySelectorAll("#hand .card")].map((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    return [card.id, x, y, width, height];
  });
  const note = () => places.add(JSON.stringify(boxes()));
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(note).observe(document.body, everything);
  note();
}"""
# So that the test's own slowness cannot make a tap late.
STOP_TIME = """() => {
  const [now, later] = [performance.now(), setTimeout];
  performance.now = () => now + 10_000;
  const held = [450, 500];
  window.setTimeout = (act, ms, ...rest) => later(act, held.includes(ms) ? 600_000 : ms, ...rest);
}"""


@pytest.fixture
def page(open_page, site):
    return open_page(site, viewport={"width": 390, "height": 664}, has_touch=True)


def cards_played(sitting):
    moves = sitting.site.call("latest_game", sitting.code)["record"]["moves"]
    return [move["card"] for move in moves if move["seat"] == 0 and "card" in move]


def tap(page, locator):
    """Also on a card that cannot be played yet, which Playwright would wait for."""
    come_to_rest(page)
    page.touchscreen.tap(*middle_of(locator))


def test_no_update_but_your_own_move_moves_a_card(site, page, sit):
    sitting = sit(LARGE, "2H", "KH 7C 4C", leader=1, take_cards="ask", **TWO_FRIENDS)
    bilal, chand = sitting.friends
    come_to_rest(page)
    page.evaluate(WATCH_PLACES)

    bilal.send(do="chat", text="A long message " * 12)
    wait_to_hear(page, "Bilal says")
    Visitor(site, "Dev").join(sitting.code)
    wait_to_hear(page, "Dev joined.")
    chand.send(do="ask_pause")
    button(page, "Pause the game").click()
    button(page, "Resume the game").click()
    bilal.until(lambda: "The game goes on." in str(bilal.messages)).send(do="ask", **bilal.shown)
    chand.until(lambda: chand.is_asked).send(do="refuse", **chand.shown)
    sitting.friend_plays(0, "2H")
    bilal.close()
    expect(page.locator("#notice")).to_contain_text("Bilal has gone offline")
    page.context.set_offline(True)
    expect(page.locator("#line")).to_be_visible()
    page.context.set_offline(False)
    sitting.friend_plays(1, "KH")
    expect(cards(page, disabled=False)).to_have_count(5)
    for name in ("Chat", "Moves", "People", "Rules and more"):
        open_sheet(page, name)
    close_sheet(page)
    site.call("pass_idle_time", sitting.code, 30)
    chand.send(do="nudge")
    wait_to_hear(page, "The others are waiting for you.")
    site.call("change_room", sitting.code, {"name": "A new name", "chat": "off"})
    expect(page.get_by_role("heading", level=1)).to_have_text("A new name")
    assert page.evaluate("places.size") == 1


def test_a_question_is_in_view_above_a_large_hand_and_the_chosen_card_survives_it(page, sit):
    sitting = sit(LARGE, "2H", "KH 7C 4C", leader=1, **TWO_FRIENDS)
    chand = sitting.friends[1]
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "KH")
    card(page, "Four of Hearts").click()
    wait_to_hear(page, "Bilal gets away.")
    tap(page, card(page, "Ten of Spades"))
    chand.until(lambda: "Surrender" in chand.html["actions"]).send(do="offer", **chand.shown)
    question = page.get_by_role("group", name="Chand offers to surrender")
    expect(question).to_be_in_viewport(ratio=1)
    box, hand = question.bounding_box(), page.locator("#hand").bounding_box()
    assert 0 < hand["y"] - (box["y"] + box["height"]) < 80
    button(page, "Play on").click()
    expect(page.locator("#latest")).to_have_text("You decline the surrender.")
    expect(card(page, "Ten of Spades")).to_have_attribute("data-js-chosen", "")


def test_a_tap_just_after_the_hand_has_changed_plays_nothing(page, sit):
    sitting = sit("AH 5C 6C", "2H 7C", "3H 8C", leader=1, **TWO_FRIENDS)
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "3H")
    expect(cards(page, disabled=False)).to_have_count(1)
    come_to_rest(page)
    page.evaluate(STOP_TIME)
    page.touchscreen.tap(*middle_of(card(page, "Ace of Hearts")))
    expect(cards(page, disabled=False)).to_have_count(2)
    page.touchscreen.tap(*middle_of(card(page, "Five of Clubs")))
    card(page, "Six of Clubs").press("Enter")
    wait_to_hear(page, "You lead the")
    assert cards_played(sitting) == ["AH", "6C"]


def test_a_finger_that_rests_through_a_change_presses_nothing(page, sit):
    sitting = sit(*HANDS, leader=1, **TWO_FRIENDS)
    sitting.friends[0].send(do="ask_pause")
    expect(button(page, "Play on")).to_be_visible()
    come_to_rest(page)
    page.mouse.move(*middle_of(button(page, "Pause the game")))
    page.mouse.down()
    page.locator("#pause").evaluate("(button) => (button.textContent = 'Something else')")
    come_to_rest(page)
    page.mouse.up()
    button(page, "Play on").click()
    expect(page.locator("#pause-asked")).to_have_count(0)
    expect(page.locator("#paused")).to_have_count(0)


def test_a_second_tap_at_the_end_neither_deals_again_nor_sits_out(site, page, sit):
    sitting = sit("2H", "AH 5C 6D 7S", "KH 7C 8D 9S", "QH 8C 9D TS")
    come_to_rest(page)
    page.evaluate(STOP_TIME)
    card(page, "Two of Hearts").click()
    expect(result(page)).to_be_visible()
    for name in ("Play again", "Sit out"):
        page.touchscreen.tap(*middle_of(button(page, name)))
    open_sheet(page, "Chat").get_by_role("textbox", name="Message").fill("Well done")
    page.keyboard.press("Enter")
    wait_to_hear(page, "Well done")
    assert cards_played(sitting) == ["2H"]
    expect(page.locator("#watch")).to_have_text("Sit out")


def test_a_second_tap_on_skip_leaves_the_result_on_show(unhurried_site, open_page):
    page = open_page(unhurried_site, viewport={"width": 390, "height": 664}, has_touch=True)
    bots = ("AH 2C 3C 4C 5C 6C", "KH 7C 8C 9C TC JC", "QH 2D 3D 4D 5D 6D")
    sitting = Sitting(unhurried_site, page, "2H", *bots).enter()
    card(page, "Two of Hearts").click()
    skip = button(page, "Skip to the result")
    expect(skip).to_be_visible()
    come_to_rest(page)
    page.evaluate(STOP_TIME)
    spot = middle_of(skip)
    page.touchscreen.tap(*spot)
    expect(result(page)).to_be_visible()
    page.touchscreen.tap(*spot)
    open_sheet(page, "Chat").get_by_role("textbox", name="Message").fill("Well done")
    page.keyboard.press("Enter")
    wait_to_hear(page, "Well done")
    assert cards_played(sitting) == ["2H"]
    expect(page.locator("#watch")).to_have_text("Sit out")


def test_a_card_is_dragged_or_flicked_to_play_it_and_can_be_put_back(page, sit):
    sitting = sit("AH 5C 6C", "2H 7C", "3H 8C", **TWO_FRIENDS)
    touch = page.context.new_cdp_session(page)

    def drag(name, *heights, seconds_apart):
        come_to_rest(page)
        x, y = middle_of(card(page, name))
        steps = [("touchStart", 0), *(("touchMove", up) for up in heights), ("touchEnd", None)]
        start = page.evaluate("Date.now() / 1000")
        for index, (kind, up) in enumerate(steps):
            points = [] if up is None else [{"x": x, "y": y - up}]
            event = {
                "type": kind,
                "touchPoints": points,
                "timestamp": start + index * seconds_apart,
            }
            touch.send("Input.dispatchTouchEvent", event)

    drag("Five of Clubs", 30, 200, 20, seconds_apart=0.3)
    drag("Ace of Hearts", 30, 200, seconds_apart=0.3)
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "3H")
    expect(cards(page, disabled=False)).to_have_count(2)
    drag("Six of Clubs", 20, 45, seconds_apart=0.02)
    wait_to_hear(page, "You lead the Six")
    assert cards_played(sitting) == ["AH", "6C"]


def test_a_card_chosen_early_plays_itself_only_in_the_trick_that_it_was_chosen_for(page, sit):
    sitting = sit("4H 5H 9C TC 2D", "KH 6C AD", "2H 7C 3S", leader=1, **TWO_FRIENDS)
    tap(page, card(page, "Nine of Clubs"))
    wait_to_hear(page, "Nine of Clubs chosen, ready for your turn.")
    sitting.friend_plays(0, "KH")
    expect(page.locator("#trick li")).to_have_count(1)
    for said in ("will be played on your turn", "is no longer chosen"):
        tap(page, card(page, "Five of Hearts"))
        wait_to_hear(page, f"Five of Hearts {said}")
        tap(page, page.locator("#status"))
    tap(page, card(page, "Four of Hearts"))
    sitting.friend_plays(1, "2H")
    wait_to_hear(page, "You play the Four of Hearts.")

    # A tochoo ends this trick before the turn comes, so the Two waits, and then cannot follow.
    sitting.friend_plays(0, "AD")
    expect(page.locator("#trick")).to_have_attribute("data-led", "D")
    tap(page, card(page, "Two of Diamonds"))
    wait_to_hear(page, "Two of Diamonds will be played")
    sitting.friend_plays(1, "3S")
    sitting.friend_plays(0, "6C")
    sitting.friend_plays(1, "7C")
    expect(page.locator("#latest")).to_have_text("Two of Diamonds is no longer chosen.")
    assert cards_played(sitting) == ["4H"]


def test_a_touch_stops_a_card_from_playing_itself_even_as_the_turn_comes(page, sit):
    sitting = sit("4H 5H 9C", "KH 6C", "2H 7C", leader=1, **TWO_FRIENDS)
    sitting.friend_plays(0, "KH")
    expect(page.locator("#trick li")).to_have_count(1)
    tap(page, card(page, "Five of Hearts"))
    expect(page.locator("#latest")).to_have_text("Five of Hearts will be played on your turn.")
    page.evaluate(STOP_TIME)
    sitting.friend_plays(1, "2H")
    expect(cards(page, disabled=False)).to_have_count(2)
    page.touchscreen.tap(*middle_of(card(page, "Five of Hearts")))
    expect(page.locator("#latest")).to_have_text("Five of Hearts is no longer chosen.")
    card(page, "Four of Hearts").press("Enter")
    wait_to_hear(page, "You play the")
    assert cards_played(sitting) == ["4H"]


def test_on_its_side_a_card_goes_sideways_to_the_felt_but_not_under_a_sheet(page, sit):
    page.set_viewport_size({"width": 844, "height": 390})
    sitting = sit(*HANDS, **TWO_FRIENDS)
    open_sheet(page, "Chat")
    for name in ("Queen of Hearts", "Five of Clubs"):
        come_to_rest(page)
        x, y = middle_of(card(page, name))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(200, y, steps=3)
        page.mouse.up()
    wait_to_hear(page, "You lead the")
    assert cards_played(sitting) == ["5C"]
