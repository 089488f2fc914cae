"""What lies over the table, and the order in which a swipe meets it all."""

from playwright.sync_api import expect

from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import DESKTOP, button, cards, open_sheet, result, wait_to_hear
from tests.support.client import Visitor
from tests.support.screen import come_to_rest

# As iOS and Android's Chrome do it: the page keeps its size, and only part of it is seen.
KEYBOARD_UP = """() => {
  Object.defineProperty(visualViewport, "height", { value: 400 });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_a_badge_counts_what_is_unread_until_its_sheet_is_opened(site, page, sit):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    for text in ("one", "two"):
        sitting.friends[0].send(do="chat", text=text)
    Visitor(site, "Dev").join(sitting.code)
    chat, people = button(page, "Chat"), button(page, "People")
    expect(chat).to_have_accessible_description("New messages in the chat: 2.")
    expect(people).to_have_accessible_description("Something here is new.")
    chat.press("Enter")
    expect(page.get_by_role("dialog", name="Chat").get_by_role("heading")).to_be_focused()
    sitting.friends[0].send(do="chat", text="three")
    wait_to_hear(page, "three")
    page.keyboard.press("Escape")
    expect(chat).to_be_focused()
    expect(page.locator(".bar [data-unread]")).to_have_id("open-folk")


def test_a_tap_on_the_hand_closes_a_sheet_that_hid_the_trick_and_plays_nothing(page, sit):
    sit(*HANDS, **TWO_FRIENDS)
    open_sheet(page, "Moves")
    card(page, "Queen of Hearts").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.set_viewport_size(DESKTOP)
    felt = page.locator(".felt").bounding_box()
    for name in ("Chat", "Moves"):
        assert page.get_by_role("region", name=name).bounding_box()["x"] > felt["x"] + felt["width"]
    open_sheet(page, "People")
    card(page, "Five of Clubs").click()
    wait_to_hear(page, "You lead the Five of Clubs.")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_the_chat_box_the_turn_and_a_question_stay_above_the_keyboard(page, sit):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    box = open_sheet(page, "Chat").get_by_role("textbox", name="Message")
    box.fill("Typing")
    page.evaluate(KEYBOARD_UP)
    assert bottom_of(box) < bottom_of(page.locator("#status")) <= 400
    button(page, "Send").click()
    expect(box).to_have_value("")
    expect(box).to_be_focused()
    sitting.friends[0].send(do="ask_pause")
    assert bottom_of(button(page, "Play on")) <= 400
    come_to_rest(page)
    assert bottom_of(box) < page.locator("#pause-asked").bounding_box()["y"]


def test_a_swipe_meets_the_turn_the_hand_its_read_outs_and_the_trick(page, sit):
    sit(*HANDS, leader=2, **TWO_FRIENDS).friend_plays(1, "KH")
    expect(cards(page, disabled=False)).to_have_count(1)
    heard = page.get_by_role("main").aria_snapshot().splitlines()
    wanted = ["Your turn", "Nine of Spades", "Five of Clubs", '"Hand"', "King of Hearts", "Bilal"]
    lines = [next(n for n, line in enumerate(heard) if words in line) for words in wanted]
    assert lines == sorted(lines)
    assert lines[0] == 1
    assert 'group "Read out"' in heard[lines[3] - 1]
    assert not any("button" in line for line in heard[lines[2] + 1 : lines[3]])


def test_what_has_happened_to_you_is_written_beside_the_cards(page, sit):
    sitting = sit(*HANDS, take_cards="ask", **TWO_FRIENDS)
    bilal, latest = sitting.friends[0], page.locator("#latest")
    button(page, "Take Cards").click()
    button(page, "Ask for the cards").click()
    bilal.until(lambda: bilal.is_asked).send(do="refuse", **bilal.shown)
    expect(latest).to_have_text("Bilal keeps their cards.")
    expect(latest).to_be_in_viewport(ratio=1)
    card(page, "Queen of Hearts").click()
    expect(latest).to_be_hidden()
    expect(page.locator("#status")).to_contain_text("You are highest, and would pick up.")


def test_after_the_last_trick_the_felt_shows_who_is_dealt_in_next(site, page, sit):
    sitting = sit("AH 2C", "2H", "3H", seats=3, friends=("Bilal",))
    Visitor(site, "Dev").join(sitting.code)
    card(page, "Ace of Hearts").click()
    sitting.friend_plays(0, "2H")
    expect(result(page)).to_be_visible()
    expect(page.locator("#seats bdi")).to_have_text(["Asha", "Bilal", "Dev"])
    expect(page.locator("#trick")).to_have_attribute("data-caption", "Next game")
    come_to_rest(page)
    expect(page.get_by_role("list", name="Finishing order")).to_contain_text("Koel")
