"""Read-outs, the list view, and built-in speech."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.display.commands import COMMANDS
from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import (
    DESKTOP,
    PHONE,
    button,
    cards,
    close_sheet,
    enter_room,
    heard,
    open_sheet,
    save_settings,
    wait_to_hear,
)
from tests.support.client import Visitor
from tests.support.processes import wait_until
from tests.support.sitting import Sitting

# A headless browser has no voices, so this stands in for the device's.
FAKE_SPEECH = """window.spoken = [];
speechSynthesis.speak = (utterance) => {
  if (!utterance.text) throw new Error("Chromium on Linux would say nothing more");
  if (!utterance.text.trim()) return;
  spoken.push([utterance.text, Math.round(utterance.rate * 100)]);
  setTimeout(() => utterance.onend(), 5);
};"""


def test_each_read_out_is_a_key_and_a_button(page, sit):
    sit("QH 2H 5C", "3H 6C", "KH 7C 4S", leader=2, **TWO_FRIENDS).friend_plays(1, "KH")
    wait_to_hear(page, "Your turn: follow Hearts.")
    for key, label, words in [
        ("h", "Hand", "Hearts: Two, Queen. Clubs: Five."),
        ("t", "Trick", "Chand: King of Hearts, highest. Your turn: follow Hearts."),
        ("c", "Counts", "Asha you: 3 cards. Bilal: 2 cards. Chand: 2 cards."),
        ("k", "Clock", "No clock is running."),
        ("l", "Last move", "Chand leads the King of Hearts."),
    ]:
        before = sum(words in line for line in heard(page))
        page.keyboard.press(key)
        button(page, label).press("Enter")
        wait_to_hear(page, words, times=before + 2)
    page.keyboard.press("?")
    for command in COMMANDS:
        expect(page.get_by_text(str(command.help), exact=True)).to_be_visible()
    page.keyboard.press("g")
    expect(card(page, "Two of Hearts")).to_be_focused()


def test_moves_are_heard_and_typing_survives_while_in_the_chat_box(page, sit):
    sitting = sit(*HANDS, leader=1, **TWO_FRIENDS)
    box = open_sheet(page, "Chat").get_by_role("textbox", name="Message")
    box.press_sequentially("thc so f")
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "KH")
    wait_to_hear(page, "Your turn: follow Hearts.")
    page.keyboard.type("ar")
    page.keyboard.press("Alt+Shift+H")
    wait_to_hear(page, "Spades: Nine.")
    expect(box).to_be_focused()
    expect(box).to_have_value("thc so far")


def test_the_list_view_and_the_sort_are_switched_at_the_table_and_remembered(page, sit):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    card(page, "Queen of Hearts").focus()
    page.keyboard.press("v")
    page.keyboard.press("s")
    expect(cards(page)).to_have_text(["5", "9", "Q"])
    expect(card(page, "Queen of Hearts")).to_be_focused()
    enter_room(page, sitting.code)
    open_sheet(page, "Rules and more")
    expect(button(page, "List view")).to_have_attribute("aria-pressed", "true")
    close_sheet(page)
    expect(cards(page)).to_have_text(["5", "9", "Q"])
    assert cards(page).evaluate_all("all => all.every((it) => it.offsetWidth > it.offsetHeight)")
    cards(page).first.press("ArrowDown")
    expect(card(page, "Nine of Spades")).to_be_focused()


def test_built_in_speech_has_the_chosen_speed_detail_and_words_and_is_the_only_voice(site, page):
    page.add_init_script(FAKE_SPEECH)
    sitting = Sitting(site, page, "3D", "QH 5C", "2H 6C", leader=1, **TWO_FRIENDS)
    page.goto("/settings/")
    page.get_by_label("Speech speed").fill("200")
    button(page, "Test speech").click()
    assert page.evaluate("spoken[0][1]") == 200
    button(page, "Save settings").click()
    save_settings(page, "Built-in speech", "Key moments and chat", "thulla")
    sitting.enter()
    sitting.friend_plays(0, "QH")
    sitting.friend_plays(1, "2H")
    wait_until(lambda: page.evaluate("spoken.length === 3"), "the turn")
    card(page, "Three of Diamonds").click()
    wait_until(lambda: page.evaluate("spoken.length === 6"), "six sentences")
    assert page.evaluate("spoken")[1:] == [
        ["Your turn: no Hearts, so play a thulla.", 200],
        ["Bilal: Queen of Hearts, highest.", 200],
        ["You play the Three of Diamonds: a thulla!", 200],
        ["Bilal picks up 3 cards.", 200],
        ["You get away!", 200],
    ]
    assert heard(page) == []


def test_arriving_lands_on_a_card_and_the_keys_are_mentioned_once(page, sit):
    sitting = sit(*HANDS)
    expect(cards(page).first).to_be_focused()
    wait_to_hear(page, "lists the keys")
    enter_room(page, sitting.code)
    with page.expect_response("**/preferences/"):
        page.keyboard.press("b")
    wait_to_hear(page, "time to hear each card")
    assert not any("lists the keys" in line for line in heard(page))
    page.goto("/settings/")
    expect(page.get_by_label("Slow", exact=True)).to_be_checked()


def test_the_built_in_voice_is_silent_by_default(page, sit):
    page.add_init_script(FAKE_SPEECH)
    sit(*HANDS)
    wait_to_hear(page, "Your turn to lead.")
    assert page.evaluate("spoken") == []


def set_speed(page, speed):
    """Of the screen reader. A key starts its time afresh."""
    page.locator("#announcer").evaluate("(region, speed) => (region.dataset.speed = speed)", speed)
    page.keyboard.press("Shift")


@contextmanager
def voice_stuck(page, then_speed=200):
    """It seems to be in the middle of a line for as long as the block lasts."""
    set_speed(page, 0.1)
    page.evaluate("heard.length = 0")
    yield
    set_speed(page, then_speed)


def test_the_turn_is_said_before_what_speech_has_not_reached_and_nothing_is_lost(page, sit):
    hands = "4C 9C 2S", "QH 5C 3S", "3D KC 4S", "9H 6C 5S"
    sitting = sit(*hands, leader=1, friends=["Bilal", "Chand", "Dev"])
    wait_to_hear(page, "You hold")
    with voice_stuck(page):
        for friend, played in [(0, "QH"), (1, "3D"), (0, "5C"), (1, "KC"), (2, "6C")]:
            sitting.friend_plays(friend, played)
        wait_to_hear(page, "Your turn")
    wait_to_hear(page, "Six of Clubs")
    assert heard(page) == [
        "Your turn: follow Clubs.",
        "Chand: King of Clubs, highest.",
        "Before that: Queen of Hearts.",
        "Chand plays the Three of Diamonds: a tochoo!",
        "Bilal picks up 2 cards.",
        "Five of Clubs.",
        "Six of Clubs.",
    ]
    moves = page.locator("#move-list li").all_text_contents()
    assert {"Bilal leads the Queen of Hearts.", "Dev to play."} < set(moves)


def test_a_long_message_lets_the_turn_in(page, sit):
    sitting = sit(*HANDS, leader=2, **TWO_FRIENDS)
    wait_to_hear(page, "You hold")
    text = "I have waited all week for this game, and tonight I will not lose it. " * 2 + "Ha!"
    set_speed(page, 200)
    sitting.friends[0].send(do="chat", text=text)
    wait_to_hear(page, "Bilal says")
    sitting.friend_plays(1, "KH")
    wait_to_hear(page, "Ha!")
    said = heard(page)[1:]
    turn = said.index("Your turn: follow Hearts.")
    assert turn < len(said) - 2
    assert " ".join(said[:turn] + said[turn + 2 :]) == f"Bilal says: {text}"


def test_a_lesson_says_no_instruction_that_has_been_followed_and_ends_on_its_advice(page):
    page.goto("/how-to-play/")
    button(page, "The tochoo").click()
    wait_to_hear(page, "Give away your highest.")
    with voice_stuck(page, then_speed=300):
        for name in ("Ace of Spades", "Three of Diamonds"):
            cards(page, disabled=False).and_(card(page, name)).evaluate("card => card.click()")
            expect(card(page, name)).to_have_count(0)
        expect(page.locator("#move-list")).to_contain_text("is the Bhaabi.")
    wait_to_hear(page, "The lesson is over.")
    assert heard(page)[-2] == "You get away!"
    assert not any("cannot follow" in line or "Now play on" in line for line in heard(page))


PLACES = """() => Object.fromEntries([...document.getElementById("hand").children].map(
  (card) => [card.id, JSON.stringify(card.getBoundingClientRect())]))"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["in rows", "fanned"])
def test_playable_cards_are_listed_first_and_neither_they_nor_the_focus_move(page, sit, viewport):
    def listed():
        return " ".join(each[1:] for each in page.evaluate(PLACES))

    page.set_viewport_size(viewport)
    sitting = sit("9S 2S QH 4H 5C 8C", "2H 6C 3S", "KH 7C 4S", leader=2, **TWO_FRIENDS)
    page.locator("#open-settings").press("Enter")
    page.get_by_label("List playable cards first").check()
    button(page, "Save settings").click()
    wait_to_hear(page, "Your settings are saved.")
    set_speed(page, "Infinity")
    card(page, "Nine of Spades").focus()
    page.evaluate("window.moves = 0; addEventListener('focusin', () => moves++)")
    places = page.evaluate(PLACES)
    assert listed() == "2S 9S 4H QH 5C 8C"

    sitting.friend_plays(1, "KH")
    wait_to_hear(page, "Your turn")
    assert (listed(), page.evaluate(PLACES)) == ("4H QH 2S 9S 5C 8C", places)
    Visitor(sitting.site, "Dev").join(sitting.code)
    wait_to_hear(page, "Dev joined.")
    expect(card(page, "Nine of Spades")).to_be_focused()
    assert (page.evaluate(PLACES), page.evaluate("moves")) == (places, 0)

    for key in ("Home", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    wait_to_hear(page, "You play the Queen of Hearts.")
    assert listed() == "2S 9S 4H 5C 8C"
    # The card that takes the focus is read without its reason, until it is visited again.
    expect(page.locator(":focus")).to_have_accessible_name("Two of Spades")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#c2S")).to_have_accessible_name("Two of Spades Not your turn.")
