"""The host's sheet for the seats, and two tables, on a narrow phone."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import check
from tests.support.browser import be, button, enter_room, open_sheet, wait_to_hear
from tests.support.client import Visitor


def test_the_host_arranges_by_keyboard_then_splits_and_joins_the_room(site, page, open_page):
    host = Visitor(site, "Asha")
    code = host.open_room(name="Cousins", seats=4)
    friends = [
        Visitor(site, name).join(code) for name in ("Bilal", "Chand", "Dua", "Esha", "Farid")
    ]
    sockets = [friend.socket(code).ready() for friend in friends[:-1]]
    farid = be(open_page(site), friends[-1])
    for each in (be(page, host), farid):
        each.set_viewport_size({"width": 320, "height": 568})
        enter_room(each, code)
    expect(farid.locator("#status")).to_contain_text("number 2 in line")

    button(open_sheet(page, "People"), "Arrange seats").click()
    seated = page.locator("#seated-1 bdi")
    button(page, "Move Asha down").focus()
    for seat in (2, 3):
        page.keyboard.press("Enter")
        wait_to_hear(page, f"has seat {seat}.")
        expect(button(page, "Move Asha down")).to_be_focused()
    expect(seated).to_have_text(["Bilal", "Chand", "Asha", "Dua"])
    button(page, "Leave out Chand").press("Enter")
    expect(button(page, "Deal in Chand")).to_be_focused()
    expect(seated).to_have_text(["Bilal", "Esha", "Asha", "Dua"])
    expect(farid.locator("#status")).to_contain_text("number 1 in line")
    check(page, also_dark=False)
    # The open sheet follows the room.
    friends[0].post(f"/r/{code}/watch/", watch="yes")
    expect(seated).to_contain_text(["Farid"])

    button(page, "Split into two tables").click()
    expect(farid.get_by_role("heading", level=1)).to_contain_text("Table 2")
    expect(farid.locator("#room[data-live]")).to_be_attached()
    wait_to_hear(farid, "You are at table 2.")
    sockets[0].send(do="chat", text="Hello over there")
    wait_to_hear(farid, "Hello over there")
    button(page, "To table 2 Asha").click()
    expect(page).to_have_url(farid.url)
    button(open_sheet(page, "People"), "Arrange seats").click()
    button(page, "Join the tables").click()
    expect(farid).to_have_url(f"{host.url}/r/{code}/")
    expect(farid.get_by_role("heading", level=1)).to_have_text("Cousins")
