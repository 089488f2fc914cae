"""A room that lasts, as its owner and a cousin use it."""

from playwright.sync_api import expect

from tests.support.browser import be, button, enter_room, open_sheet
from tests.support.client import Visitor


def test_the_owner_pins_a_call_changes_the_link_and_removes_someone(site, page, open_page):
    owner = Visitor(site)
    owner.sign_up()
    code = owner.open_room(name="Cousins")
    cousin = be(open_page(site), Visitor(site, "Bilal").join(code))
    enter_room(cousin, code)
    enter_room(be(page, owner), code)
    with page.expect_popup() as opened:
        open_sheet(page, "People").get_by_role("link", name="This room’s page").click()
    page = opened.value

    page.get_by_label("Link to the voice call").fill("meet.example/cousins")
    button(page, "Pin it").click()
    call = open_sheet(cousin, "People").get_by_role("link", name="Join the voice call meet.example")
    expect(call).to_have_attribute("href", "https://meet.example/cousins")

    button(page, "Make a new link").click()
    button(page, "Confirm: Make a new link").click()
    expect(page).not_to_have_url(f"/r/{code}/people/")
    new_link = page.get_by_role("textbox", name="Invitation link").input_value()
    expect(cousin).to_have_url(new_link)
    assert code not in new_link

    button(page, "Change Bilal").click()
    button(page, "Remove for good").click()
    button(page, "Confirm: Remove for good").click()
    expect(cousin.get_by_text("You were removed from this room for good.")).to_be_visible()
    expect(page.get_by_role("button", name="Let them back in")).to_be_visible()
