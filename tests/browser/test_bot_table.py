"""Choosing a table beside Play against bots."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import button


def test_a_table_is_chosen_on_a_small_phone_with_a_bad_line_and_remembered(site, open_page):
    page = open_page(site, viewport=SMALL | {"height": 568})
    page.goto("/")
    play = button(page, "Play against bots")
    expect(play).to_have_accessible_description("4 players · Steady · The usual game")
    expect(page.get_by_role("link", name="Create a room")).to_be_in_viewport(ratio=1)

    page.route("**/play/bots/rules/", lambda route: route.abort(), times=1)
    page.get_by_text("Change", exact=True).click()
    expect(page.locator("#bot-rules")).to_contain_text("could not be reached")
    for name in ("7", "Gentle"):
        page.get_by_role("radio", name=name).check()
    button(page, "Choose the rules").press("Enter")
    expect(page.get_by_role("radio", name="The usual game")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(play).to_have_accessible_description("7 players · Gentle · Classic")
    page.get_by_text("House rules and customs").click()
    page.get_by_label("Play goes anticlockwise").check()
    expect(play).to_have_accessible_description("7 players · Gentle · House rules")
    check(page)

    button(page, "Deal this table").click()
    expect(page.locator("#room[data-live]")).to_be_attached()
    game = site.call("latest_game", page.url.split("/")[-2])
    assert (len(game["names"]), game["record"]["rules"]["take_cards"]) == (7, "free")
    page.go_back()
    expect(play).to_have_accessible_description("7 players · Gentle · House rules")
