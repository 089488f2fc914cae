"""From a report to a decision, on phones."""

import re

from playwright.sync_api import expect

from tests.browser.test_events import confirm, link
from tests.support.browser import be, button, cards, enter_room, open_sheet, wait_to_hear
from tests.support.client import Visitor

INSULT = "<img src=x onerror=alert(1)> you are hopeless"


def at_a_table(site, open_page):
    people = [Visitor(site, name) for name in ("Asha", "Bilal", "Meher")]
    for visitor in people:
        visitor.sign_up()
    site.call("make_staff", people[2].name, "moderator")
    code = people[0].open_room(bots=1, turn_seconds=30)
    people[1].join(code)
    pages = [be(open_page(site), visitor) for visitor in people]
    for page in pages[:2]:
        enter_room(page, code)
    site.call("deal_position", code, ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S"])
    site.call("set_seconds_left", code, 600)
    for page in pages[:2]:
        expect(cards(page)).to_have_count(3)
    return people[1].name, code, pages


def test_a_report_leads_to_a_suspension_that_closes_the_table_and_is_undone(site, open_page):
    name, _, (asha, bilal, meher) = at_a_table(site, open_page)
    open_sheet(bilal, "Chat").get_by_label("Message", exact=True).fill(INSULT)
    button(bilal, "Send").click()
    button(open_sheet(asha, "Chat"), "Report this message").click()
    expect(asha.get_by_role("heading", name="Report a message")).to_be_focused()
    asha.get_by_label("Abuse or threats").check()
    button(asha, "Send the report").click()
    button(asha, "Back to the game").click()

    meher.goto("/")
    meher.get_by_role("link", name=re.compile(r"Moderate \(\d+\)")).click()
    link(meher, name).click()
    expect(meher.locator(".reported")).to_contain_text(INSULT)
    button(meher, "Claim").click()
    wait_to_hear(meher, "The case is yours")
    meher.get_by_label("Suspension").check()
    meher.get_by_label("1 week").check()
    reason = meher.get_by_label("Reason, which they see")
    expect(reason).to_have_value("Abuse or threats towards other players.")
    reason.fill("You insulted Asha.")
    second = Visitor(site)
    second.sign_up()
    second.post(f"/players/{name}/report/", ground="spam")
    reason.press("Enter")
    button(meher, "Confirm: Resolve the case").click()
    wait_to_hear(meher, "Another report has just come in")
    expect(meher.get_by_role("heading", name="2 reports")).to_be_visible()
    expect(reason).to_have_value("You insulted Asha.")
    button(meher, "Confirm: Resolve the case").click()

    expect(bilal.get_by_role("heading", name="You are suspended")).to_be_visible()
    expect(bilal.get_by_text("You insulted Asha.")).to_be_visible()
    wait_to_hear(asha, "A moderator has handled your report")

    button(bilal, "Appeal").click()
    bilal.get_by_label("Why should it be undone?").fill("My brother had my phone")
    button(bilal, "Send the appeal").click()
    expect(bilal.get_by_text("Your appeal is waiting")).to_be_visible()
    meher.reload()
    link(meher, name).click()
    button(meher, "Answer the appeal").click()
    meher.get_by_label("Your answer").fill("Lock your phone")
    button(meher, "Undo the sanction").click()
    wait_to_hear(meher, "The sanction is undone.")
    bilal.goto("/")
    expect(button(bilal, "Play against bots")).to_be_visible()


def test_a_moderator_steps_into_a_live_room(site, open_page):
    name, code, (asha, bilal, meher) = at_a_table(site, open_page)
    meher.goto("/mod/rooms/")
    meher.get_by_label("Room, code or player").fill(name)
    button(meher, "Search").click()
    link(meher, re.compile("table")).click()
    meher.wait_for_url(f"**/{code}/")
    button(meher, "Pause the game").click()
    wait_to_hear(meher, "Reason: This field is required.")
    meher.get_by_label("Reason for what you do here").fill("Cooling off")
    button(meher, "Pause the game").click()
    wait_to_hear(asha, "The game is paused")
    expect(asha.locator("#clock")).to_be_empty()

    open_sheet(bilal, "Chat").get_by_label("Message", exact=True).fill("rude words")
    button(bilal, "Send").click()
    expect(open_sheet(asha, "Chat").get_by_text("rude words", exact=True)).to_be_visible()
    button(meher, re.compile("Delete ?: rude words")).click()
    expect(asha.get_by_text("rude words", exact=True)).to_have_count(0)
    button(meher, "Post a notice").click()
    meher.get_by_label("Shown to everyone here").fill("Be kind")
    button(meher, "Post").click()
    wait_to_hear(bilal, "Moderator: Be kind")
    expect(bilal.locator("#notice")).to_have_text("Moderator: Be kind")
    expect(button(meher, "Post a notice")).to_be_focused()

    button(meher, "Resume the game").click()
    wait_to_hear(asha, "The game goes on.")
    cards(asha, disabled=False).first.press("Enter")
    expect(meher.locator("#trick .card").first).to_be_visible()
    confirm(meher, "Close the room")
    expect(bilal.get_by_text("A moderator closed this room: Cooling off")).to_be_visible()
