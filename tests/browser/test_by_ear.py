"""Read-outs, the list view, and built-in speech."""

from playwright.sync_api import expect

from games.display.commands import COMMANDS
from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import button, cards, enter_room, heard, save_settings, wait_to_hear
from tests.support.processes import wait_until
from tests.support.sitting import Sitting

# A headless browser has no voices, so this stands in for the device's.
FAKE_SPEECH = """window.spoken = [];
speechSynthesis.speak = (utterance) => {
  if (!utterance.text) return;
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
        button(page, label).click()
        wait_to_hear(page, words, times=before + 2)
    page.keyboard.press("?")
    for command in COMMANDS:
        expect(page.get_by_text(str(command.help), exact=True)).to_be_visible()
    page.keyboard.press("g")
    expect(card(page, "Two of Hearts")).to_be_focused()


def test_moves_are_heard_and_typing_survives_while_in_the_chat_box(page, sit):
    sitting = sit(*HANDS, leader=1, **TWO_FRIENDS)
    box = page.get_by_role("textbox", name="Message")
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
    expect(button(page, "List view")).to_have_attribute("aria-pressed", "true")
    expect(cards(page)).to_have_text(["5", "9", "Q"])
    assert len(set(cards(page).evaluate_all("all => all.map((card) => card.offsetLeft)"))) == 1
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
    card(page, "Three of Diamonds").click()
    wait_until(lambda: page.evaluate("spoken.length === 5"), "five sentences")
    assert page.evaluate("spoken")[1:] == [
        ["Your turn: no Hearts, so play a thulla.", 200],
        ["You play the Three of Diamonds: a thulla!", 200],
        ["Bilal picks up 3 cards.", 200],
        ["You get away!", 200],
    ]
    assert heard(page) == []


def test_arriving_lands_on_a_card_and_slower_bots_are_suggested_once(page, sit):
    sitting = sit(*HANDS)
    expect(cards(page).first).to_be_focused()
    wait_to_hear(page, "choose Slow bots")
    enter_room(page, sitting.code)
    with page.expect_response("**/preferences/"):
        page.keyboard.press("b")
    wait_to_hear(page, "time to hear each card")
    assert not any("choose Slow bots" in line for line in heard(page))
    page.goto("/settings/")
    expect(page.get_by_label("Slow", exact=True)).to_be_checked()


def test_the_built_in_voice_is_silent_by_default(page, sit):
    page.add_init_script(FAKE_SPEECH)
    sit(*HANDS)
    wait_to_hear(page, "Your turn to lead.")
    assert page.evaluate("spoken") == []
