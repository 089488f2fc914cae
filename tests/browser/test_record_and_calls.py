"""Calling the table and reading the record, from Karachi and from Toronto."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser import be, button, enter_room
from tests.support.client import Visitor


def test_a_call_is_seen_in_each_ones_zone_and_answered_live(site, open_page):
    owner = Visitor(site)
    owner.sign_up()
    code = owner.open_room(name="Cousins")
    cousin = be(open_page(site, timezone_id="America/Toronto"), Visitor(site, "Bilal").join(code))
    cousin.goto(f"/r/{code}/record/")
    table = be(open_page(site, timezone_id="Asia/Karachi"), owner)
    enter_room(table, code)

    table.locator("#call-bar").get_by_role("button", name="Call the table now").click()
    expect(cousin.get_by_text("A game is gathering now.", exact=True)).to_be_visible()
    button(cousin, "Coming").click()
    button(table, "The table is called. Coming: 2").click()
    button(cousin, "Not tonight").click()
    expect(table.locator("#gathering").get_by_text("Not tonight: Bilal")).to_be_visible()
    button(table, "Call it off").click()
    button(table, "Confirm: Call it off").click()
    expect(button(cousin, "Call the table now")).to_be_visible()

    day = (datetime.now(UTC) + timedelta(days=3)).date()
    button(table, "Call it for later").click()
    table.get_by_label("Day and time").fill(f"{day}T21:30")
    button(table, "Call the table").click()
    there = datetime.fromisoformat(f"{day}T21:30+05:00").astimezone(ZoneInfo("America/Toronto"))
    expect(table.locator("#gathering time")).to_contain_text("9:30")
    expect(cousin.locator("#gathering time")).to_contain_text(f"{there:%-I:%M}")
    expect(button(table, "Change the time")).to_be_focused()
    expect(cousin.locator("#choose-time")).to_be_hidden()
