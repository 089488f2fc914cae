"""From saving a family's rules to a relative reading them at a room's door."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import button

DIFFERENCES = "Unlike in the usual game, with two left you lose if the other cannot follow"


def test_rules_are_saved_shared_chosen_and_told_at_the_door(site, open_page):
    nani, cousin = (open_page(site, viewport=SMALL) for _ in range(2))
    nani.goto("/rules/new/")
    nani.get_by_label("Name of these rules").fill("Nani’s rules")
    nani.get_by_label("Shoot-out").check()
    nani.get_by_label("Play goes anticlockwise").check()
    button(nani, "Save").click()
    link = nani.get_by_label("Link to these rules").input_value()
    check(nani)

    cousin.goto(link)
    cousin.get_by_role("link", name="Start a room with these rules").click()
    shoot_out = cousin.get_by_label("Shoot-out")
    expect(shoot_out).to_be_hidden()
    expect(cousin.get_by_label("Nani’s rules")).to_be_checked()
    cousin.get_by_label("The usual game").check()
    expect(cousin.get_by_label("Play goes anticlockwise")).not_to_be_checked()
    cousin.get_by_label("House rules").check()
    shoot_out.check()
    expect(cousin.get_by_label("The usual game")).not_to_be_checked()
    cousin.get_by_label("Play goes anticlockwise").check()
    expect(cousin.get_by_label("Nani’s rules")).to_be_checked()
    check(cousin)
    cousin.get_by_label("Your nickname").fill("Bilal")
    button(cousin, "Create room").click()
    expect(cousin.locator("#differences")).to_contain_text(DIFFERENCES)

    button(nani, "Delete").click()
    button(nani, "Confirm: Delete").click()
    expect(nani.get_by_text("Those rules are deleted.")).to_be_visible()
    nani.goto(cousin.url)
    expect(nani.get_by_text(DIFFERENCES)).to_be_in_viewport()
