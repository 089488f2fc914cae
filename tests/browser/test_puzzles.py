"""A visitor's first puzzles: by touch, by keyboard and by ear."""

import re

from playwright.sync_api import expect

from games.display.cards import card_name
from games.puzzles.endings.collection import shipped
from tests.browser.test_accessibility import SMALL, check
from tests.browser.test_by_ear import FAKE_SPEECH
from tests.support.browser import button, wait_to_hear
from tests.support.processes import wait_until

# The tests' screen reader takes no time, and a voice that takes over from it has its endless speed.
AT_ANY_SPEED = 'Object.defineProperty(SpeechSynthesisUtterance.prototype, "rate", { set() {} });'


def cards_of(page):
    """The right one, and a wrong one."""
    key = page.locator("#choice").get_attribute("action").split("/")[2]
    proof = shipped()[key].puzzle.proof
    wrong = next(card for card in proof.lines if card not in proof.right)
    return card_name(proof.right[0]), card_name(wrong)


def wait_for_speech(page, text):
    wait_until(lambda: any(text in line for line, _rate in page.evaluate("spoken")), text)


def test_a_visitor_solves_puzzles_by_touch_by_keyboard_and_by_ear(site, open_page):
    page = open_page(site, viewport=SMALL, has_touch=True)
    page.add_init_script(FAKE_SPEECH + AT_ANY_SPEED)
    page.goto("/puzzles/")
    right, wrong = cards_of(page)
    expect(button(page, right)).to_be_in_viewport(ratio=1)
    button(page, wrong).tap()
    expect(page.get_by_role("region", name=f"Not that one: the {wrong} can lose.")).to_be_focused()
    check(page)

    page.keyboard.press("w")
    wait_to_hear(page, "Cards gone")
    page.keyboard.press("g")
    while page.evaluate("document.activeElement.ariaLabel") != right:
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=f"Right: the {right}.")).to_be_visible()
    level = page.get_by_text(re.compile("Your level: 1")).inner_text()
    page.go_back()
    page.reload()
    expect(page.get_by_text(level)).to_be_visible()

    page.get_by_role("link", name="Next puzzle").click()
    button(page, "Read aloud").tap()
    wait_for_speech(page, "Your turn")
    right, _wrong = cards_of(page)
    button(page, right).tap()
    wait_for_speech(page, f"{right} chosen.")
    button(page, right).tap()
    expect(page.get_by_text("Right at the first try: 1 of 2.")).to_be_visible()
    wait_for_speech(page, "You get away!")
