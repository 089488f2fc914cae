"""A guest who opened the invitation in a chat app's browser, and then in the phone's own."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import button, cards, open_sheet, wait_to_hear
from tests.support.sitting import Sitting


def test_a_personal_link_moves_the_seat_and_the_first_browser_takes_it_back(site, open_page):
    first, second = (open_page(site, viewport=SMALL, reduced_motion="reduce") for _ in range(2))
    Sitting(site, first, *HANDS, **TWO_FRIENDS).enter()
    button(open_sheet(first, "Rules and more"), "Make my personal link").click()
    link = first.get_by_label("Your personal link", exact=True).input_value()
    check(first)
    asked = []
    second.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    second.goto(link)
    expect(button(second, "Move my seat here")).to_be_visible()
    check(second)
    button(second, "Move my seat here").click()
    card(second, "Queen of Hearts").click()
    expect(cards(second)).to_have_count(2)
    assert link.partition("#")[2] not in " ".join([*asked, second.url])

    expect(first.get_by_text("Your personal link moved your seat")).to_be_visible()
    button(first, "Take my seat back").click()
    expect(cards(first)).to_have_count(2)
    expect(second.get_by_text("The seat was taken back")).to_be_visible()
    second.goto(link)
    expect(second.get_by_text("This link has been used")).to_be_visible()


def test_thats_me_at_the_door_of_a_full_room(site, open_page):
    voter, page = (open_page(site, viewport=SMALL, reduced_motion="reduce") for _ in range(2))
    options = {"seats": 3, "allow_spectators": "", **TWO_FRIENDS}
    sitting = Sitting(site, voter, *HANDS, **options).enter()
    sitting.friends[0].close()
    site.call("seats.set_online", sitting.code, "Bilal", False)

    page.goto(f"/r/{sitting.code}/")
    button(page, "That’s me: Bilal").click()
    wait_to_hear(voter, "they are Bilal, and asks for that seat. They would see its cards.")
    expect(button(voter, "No")).to_be_in_viewport()
    check(voter)
    check(page)
    button(voter, "No").click()
    expect(page.get_by_role("status")).to_contain_text("A player said no")

    page.get_by_role("link", name="Back to the room").click()
    button(page, "That’s me: Bilal").click()
    button(voter, "Yes, give them the seat").click()
    wait_to_hear(voter, "You have answered.", times=2)
    sitting.visitors[1].post(f"{urlsplit(page.url).path}answer/", agrees="yes")
    expect(card(page, "Two of Hearts")).to_be_visible()
