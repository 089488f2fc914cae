"""A phone that is handed from one person to the next, and one that two play from."""

import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.browser.test_table import card
from tests.support.browser import (
    button,
    cards,
    heard,
    locked_phone,
    open_sheet,
    result,
    wait_to_hear,
)
from tests.support.pages import without_tokens
from tests.support.sitting import Sitting


def test_two_play_from_one_phone_and_no_hand_is_on_it_until_it_is_asked_for(
    site, open_page, relay_to
):
    relay = relay_to(site)
    page = open_page(relay, viewport=SMALL, reduced_motion="reduce")
    sitting = Sitting(site, page, friends=["Bilal"], turn_seconds=0).enter()
    open_sheet(page, "People").get_by_role("link", name="Two on this phone").click()
    page.get_by_label("Their nickname").fill("Dev")
    check(page)
    button(page, "Add them to the table").click()
    expect(page.locator("#room[data-live][data-js-passing]")).to_be_attached()
    site.call("deal_position", sitting.code, ("QH 5C", "2H 6C", "KH 7C 4S"), 0)

    def is_covered():
        expect(cards(page)).to_have_count(0)
        markup = without_tokens(page.content())
        assert not re.search("King of Hearts|(Five|Seven) of Clubs|c5C|cKH", markup)

    wait_to_hear(page, "Pass the phone to")
    is_covered()
    check(page)
    button(page, "Show Asha’s cards").click()
    expect(cards(page)).to_have_count(2)
    page.keyboard.press("h")
    wait_to_hear(page, "Queen")
    button(page, "Cover: Asha").click()
    is_covered()
    assert "Queen" not in page.locator("#announcer").text_content()
    button(page, "Show Asha’s cards").click()
    expect(cards(page)).to_have_count(2)
    page.reload()
    expect(page.locator("#room[data-live][data-js-passing]")).to_be_attached()
    is_covered()
    button(page, "Show Asha’s cards").click()
    card(page, "Queen of Hearts").click()
    is_covered()

    sitting.friend_plays(0, "2H")
    expect(page.get_by_text("Pass the phone to Dev.").first).to_be_visible()
    assert "King" not in " ".join(heard(page))
    for name, played in (
        ("Dev", "King of Hearts"),
        ("Dev", "Seven of Clubs"),
        ("Asha", "Five of Clubs"),
    ):
        expect(page.locator("#onlooker")).to_contain_text(f"Pass the phone to {name}")
        button(page, f"Show {name}’s cards").click()
        card(page, played).click()
    sitting.friend_plays(0, "6C")
    expect(result(page)).to_contain_text("Dev")
    button(page, "Play again").click()
    expect(button(page, "Show Dev’s cards")).to_be_visible()

    # One slip of the thumb leaves neither the page nor the game.
    link = open_sheet(page, "People").get_by_role("link", name="Two on this phone")
    link.click()
    expect(page.locator("#folk .refusal")).to_contain_text("you could miss your turn")
    link.click()
    button(page, "Dev leaves").click()
    expect(button(page, "Confirm: Dev leaves")).to_have_attribute("value", "sharer_leaves")
    page.get_by_role("link", name="Back to the room").click()
    expect(page.locator("#room[data-live][data-js-passing]")).to_be_attached()
    button(page, "Show Dev’s cards").click()
    expect(cards(page).first).to_be_visible()
    with locked_phone(page, relay):
        pass
    expect(cards(page)).to_have_count(0)
    button(page, "Show Asha’s cards").click()
    expect(cards(page).first).to_be_visible()


def test_a_phone_changes_hands_and_nothing_of_the_last_guest_stays_open(site, open_page):
    table = open_page(site, viewport=SMALL, reduced_motion="reduce")
    hands = ("QH 5C", "2H 6C", "KH 7C")
    sitting = Sitting(site, table, *hands, friends=["Bilal", "Chand"], turn_seconds=0).enter()
    sitting.visitors[1].post(f"/r/{sitting.code}/leave/")
    page = table.context.new_page()
    page.goto(f"/r/{sitting.code}/")
    open_sheet(page, "People")
    for _ in ("is warned", "goes"):
        page.get_by_role("link", name="Not you?").click()
    check(page)
    button(page, "Someone else").click()
    expect(page.get_by_role("heading", name="Who is playing?")).to_be_visible()
    expect(table.get_by_role("heading", name="Who is playing?")).to_be_visible()
    check(page)
    page.locator("[name=nickname]").fill("chand ")
    button(page.locator("#own-name"), "That’s me: Chand").click()
    expect(page.locator("#people")).to_contain_text("not confirmed")
    for _ in range(3):
        page.go_back()
        expect(page.locator("#c5C")).to_have_count(0)
    expect(page.locator("#people")).to_contain_text("not confirmed")

    page.goto("/account/sign-out/")
    check(page)
    button(page, "Sign out").click()
    expect(page.get_by_text("You have signed out.")).to_be_visible()
    assert "Chand" not in page.evaluate("JSON.stringify(localStorage)")
    button(page, "Asha").click()
    page.goto(f"/r/{sitting.code}/")
    expect(cards(page)).to_have_count(2)
