"""The rules page as a reader uses it: by keyboard, on paper, and in another language."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, wait_to_hear


def test_an_example_is_stepped_through_by_keyboard_and_heard(site, open_page):
    page = open_page(site)
    page.goto("/game-rules/")
    example = page.locator("#example-tochoo")
    second = example.locator(".holder").nth(1)
    button(example, "Next").focus()
    place = button(example, "Next").bounding_box()
    for _ in range(3):
        page.keyboard.press("Enter")
    wait_to_hear(page, "Player 3 plays the King of Spades: a tochoo!")
    expect(second.locator(".laid.top .card")).to_have_text("Q")
    page.keyboard.press("Enter")
    expect(second.locator(".held .card")).to_have_count(5)
    expect(second).to_contain_text("Diamonds: Four, Queen.")
    assert button(example, "Again").bounding_box()["y"] == place["y"]
    button(example, "Back").click()
    expect(second.locator(".held .card")).to_have_count(2)


@pytest.mark.parametrize("language", ["en", "ur", "hi", "pa"])
def test_the_rules_print_on_one_sheet(site, open_page, language):
    page = open_page(site, locale=language)
    page.goto("/game-rules/sheet/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper


def test_the_bar_of_languages_moves_to_that_languages_address(site, open_page):
    page = open_page(site)
    page.goto("/ur/game-rules/#taking")
    button(page, "English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The rules of Getaway")
    assert page.url.endswith("/en/game-rules/#taking")
