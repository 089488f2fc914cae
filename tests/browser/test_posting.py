"""Tapping twice, reloading, going Back and losing the line."""

import re

from playwright.sync_api import expect

from tests.support.browser import be, button, enter_room, open_sheet
from tests.support.client import ROOM_DEFAULTS, Visitor, unique


def member(site, name="Asha"):
    visitor = Visitor(site, name)
    visitor.sign_up()
    return visitor


def test_a_double_tap_adds_one_bot_and_a_lost_answer_none_more(site, open_page):
    host = Visitor(site)
    code = host.open_room(seats=8)
    page = be(open_page(site, has_touch=True, service_workers="block"), host)
    enter_room(page, code)
    people, add = page.locator("#people > li"), button(page, "Add bot")
    add.dblclick(delay=120)
    expect(people).to_have_count(2)
    add.click()
    expect(people).to_have_count(3)

    keys = []

    def lose(route):
        keys.append(route.request.headers["x-post-key"])
        route.abort() if len(keys) == 1 else route.continue_()

    page.route("**/bots/", lose)
    with page.expect_event("requestfailed"):
        add.click()
    add.click()
    expect(people).to_have_count(4)
    assert keys == [keys[0]] * 2
    page.reload()
    expect(people).to_have_count(4)


def test_a_token_survives_reload_and_back_and_a_form_survives_the_line(site, page):
    be(page, member(site)).goto("/account/bots/")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    page.reload()
    name, posts = unique("Chidiya"), []
    page.get_by_label("The bot’s name").fill(name)

    page.context.route("**/account/bots/", lambda route: route.abort())
    page.context.set_offline(True)
    button(page, "Make the bot").click(no_wait_after=True)
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    expect(page.get_by_label("The bot’s name")).to_have_value(name)
    page.context.set_offline(False)
    page.context.unroute("**/account/bots/")

    button(page, "Make the bot").click()
    first = page.locator("#link").input_value()
    button(page, "Replace the token").click()
    button(page, "Confirm: Replace the token").click()
    expect(page.locator("#link")).not_to_have_value(first)

    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for step in (page.reload, lambda: page.goto("/clubs/"), page.go_back, page.go_back):
        step()
        expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("Your bots|Clubs"))
    assert posts == []


def test_room_settings_left_open_show_what_is_newer_and_can_be_saved_again(site, page):
    host = Visitor(site)
    code = host.open_room()
    enter_room(be(page, host), code)
    button(open_sheet(page, "Rules and more"), "Change settings").click()
    page.get_by_label("Room name").fill("Mine")
    host.post(f"/r/{code}/settings/", **ROOM_DEFAULTS | {"name": "Theirs", "seats": 6})
    button(page, "Save").click()
    expect(page.get_by_text("this became “Theirs”")).to_be_in_viewport()
    expect(page.get_by_label("6", exact=True)).to_be_checked()
    button(page, "Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Mine")
