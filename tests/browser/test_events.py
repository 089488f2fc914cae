"""Whole events, run from a phone."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PASSWORD,
    be,
    button,
    cards,
    sign_up,
    unique,
    wait_to_hear,
)
from tests.support.client import Visitor

NAMES = ["Asha", "Bilal", "Chand", "Dua", "Eshan", "Farah", "عائشہ", "ਸਿਮਰਨ"]


def link(page, name):
    return page.get_by_role("link", name=name, exact=isinstance(name, str))


def confirm(page, name):
    button(page, name).click()
    button(page, f"Confirm: {name}").click()


def plan_event(page, *choices, **numbers):
    link(page, "Clubs").click()
    link(page, "Start a club").click()
    page.get_by_label("Club name").fill("Lahore Card Club")
    button(page, "Start the club").click()
    link(page, "Plan an event").click()
    page.get_by_label("Event name").fill("Friday night")
    for choice in choices:
        page.get_by_label(choice, exact=True).first.check()
    for name, number in numbers.items():
        page.locator(f"[name={name}]").fill(str(number))
    button(page, "Create the event").click()
    expect(page.get_by_role("heading", name="Friday night")).to_be_visible()
    return page.url


def tap_order(page, order=sorted):
    """Returns the names as they finished. The last needs no tap."""
    names = order(page.locator("#order [data-player] bdi").all_inner_texts())
    for name in names[:-1]:
        button(page, name).click()
    wait_to_hear(page, f"{names[-1]} {len(names)}")
    button(page, "Save this order").click()
    expect(page.get_by_text("the result is saved")).to_be_visible()
    return names


def open_result(page, name):
    link(page, name).click()
    expect(button(page, "Save this order")).to_be_visible()
    page.wait_for_load_state()


def points_of(page, name):
    return page.get_by_role("row").filter(has=link(page, name)).get_by_role("cell").nth(1)


def test_last_weeks_players_are_ticked_and_one_claims_their_name(site, open_page):
    page = open_page(site)
    sign_up(page, "Organiser")
    url = plan_event(page, "With real cards")
    page.goto(f"{url}players/")
    for name in ("Asha", "Bilal", "علی"):
        page.get_by_label("Add a player by name").fill(name)
        button(page, "Add").click()
        expect(link(page, name)).to_be_visible()
    link(page, "Overview").click()
    confirm(page, "Start the event")
    expect(link(page, "Preview and swap seats")).to_be_visible()
    link(page, "Manage").click()
    button(page, "Copy for next week").click()
    page.wait_for_url(lambda address: not address.startswith(url))
    page.goto(re.sub(r"(/e/[^/]+/).*", r"\1players/", page.url))

    link(page, "Start from last time").click()
    expect(button(page, "Add those ticked (3)")).to_be_visible()
    button(page, "Untick all").click()
    page.get_by_role("checkbox", name="Asha").check()
    page.get_by_label("Find a player").fill("علي")  # From an Arabic keyboard.
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_label("Find a player").press("Enter")
    button(page, "Add those ticked (2)").click()
    expect(page.locator("#entries li")).to_have_text(["Asha", "علی"])

    link(page, "Asha").click()
    link(page, "Open in the club’s list").click()
    button(page, "Make a link to claim this name").click()
    asha = open_page(site)
    asha.goto(page.get_by_label("Link to claim this name").input_value())
    link(asha, "Make an account").click()
    asha.get_by_label("Name").fill(name := unique("Asha"))
    asha.get_by_label("Email").fill(f"{name}@example.org")
    asha.get_by_label("Password").fill(PASSWORD)
    button(asha, "Sign up").click()
    button(asha, f"Claim them as {name}").click()
    expect(asha.get_by_text("Those results count as yours.").first).to_be_visible()
    page.reload()
    expect(page.locator("#merged")).to_contain_text("Asha claimed by link")


@pytest.mark.long
def test_a_real_cards_evening_with_a_late_arrival_and_a_correction(site, open_page):
    page = open_page(site, timezone_id="Asia/Karachi", locale="en-GB")
    sign_up(page, "Organiser")
    url = plan_event(page, "With real cards", "Players must check in", round_count=2)
    screen = open_page(site, viewport=DESKTOP, timezone_id="Asia/Dubai", locale="en-GB")
    screen.goto(url)
    expect(page.locator("#about time")).to_contain_text("19:00")
    expect(screen.locator("#about time")).to_contain_text("18:00")
    link(screen, "Big screen").click()

    link(page, "Add and check in players").click()
    link(page, "Paste or upload a list").click()
    page.get_by_label("Paste names").fill("\n".join([*NAMES, "Yawar", "Zubair"]))
    button(page, "Preview").click()
    expect(button(page, "Add 10 players")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("checkbox", name="Zubair").uncheck()
    button(page, "Update the preview").click()
    button(page, "Add 9 players").click()
    for name in NAMES:
        button(page, re.compile(f"Check in ?: {name}")).click()
    expect(page.get_by_text("8 of 9 checked in")).to_be_visible()
    link(page, "Overview").click()
    confirm(page, "Start the event")

    link(page, "Preview and swap seats").click()
    one, two = (page.get_by_role("group", name=f"Table {number}") for number in (1, 2))
    mover = one.locator("bdi").first.inner_text()
    one.get_by_label(mover).check()
    two.get_by_role("checkbox").first.check()
    button(page, "Swap ticked").click()
    expect(two).to_contain_text(mover)
    screen.reload()  # So that it is sure to have caught up.
    expect(screen.get_by_text("Table 1")).to_have_count(0)
    button(page, "Release round 1").click()
    wait_to_hear(screen, "Round 1 is being played.")
    expect(screen.locator(".table-box").nth(1)).to_contain_text(mover)

    open_result(page, re.compile("Enter result ?: Table 1"))
    first_table = tap_order(page)
    link(page, "Overview").click()
    link(page, "Add a late arrival").click()
    page.get_by_label("Add a player by name").fill("Zoya")
    button(page, "Add").click()
    wait_to_hear(page, "Zoya is entered")
    link(page, "Overview").click()
    link(page, "Find Zoya a seat in this round").click()
    button(page, "Seat here").click()
    open_result(page, re.compile("Enter result ?: Table 2"))
    page.get_by_role("radio", name="Zoya").check()
    button(page, "Save the Bhaabi").click()
    expect(button(page, "Release round 2")).to_be_visible()

    screen.goto(f"{url}standings/")
    expect(points_of(screen, first_table[0])).to_have_text("10")
    open_result(page, re.compile("Change result ?: Table 1"))
    tap_order(page, lambda names: first_table[::-1])
    expect(points_of(screen, first_table[0])).to_have_text("0")
    expect(points_of(screen, first_table[-1])).to_have_text("10")

    link(page, "Players").click()
    link(page, first_table[1]).click()
    confirm(page, "Withdraw")
    wait_to_hear(page, "Withdrawn.")
    link(page, "Overview").click()
    button(page, "Release round 2").click()
    for number in (1, 2):
        open_result(page, re.compile(f"Enter result ?: Table {number}"))
        assert first_table[1] not in tap_order(page)
    wait_to_hear(screen, "This event has finished.")
    expect(points_of(screen, first_table[1])).to_have_text("3.33")
    expect(screen.locator("tbody tr")).to_have_count(9)
    with screen.expect_download() as download:
        link(screen, "Standings as CSV").click()
    assert "ਸਿਮਰਨ" in download.value.path().read_text("utf-8-sig")

    link(page, "Log").click()
    for line in (
        "Withdrew Yawar",
        "Swapped",
        "Seated Zoya at table 2",
        "Corrected round 1, table 1",
    ):
        expect(page.get_by_text(line)).to_be_visible()
    link(page, "Overview").click()
    button(page, "Copy for next week").dblclick()
    expect(page.get_by_text("This is the copy")).to_be_visible()
    link(page, "Lahore Card Club").click()
    expect(link(page, "Friday night")).to_have_count(2)
    link(page, "Season").click()
    expect(page.get_by_role("row", name="Zoya")).to_be_visible()


@pytest.mark.long
def test_a_swiss_of_thirteen_with_a_cut_on_the_full_stack(shared_full_site, open_page):
    desk, player = open_page(shared_full_site), Visitor(shared_full_site)
    sign_up(desk, "Organiser")
    url = plan_event(desk, "After 20 s", "None", round_count=2, cut=4)
    link(desk, "Add players").click()
    for count in range(1, 13):
        button(desk, "Add a bot").click()
        expect(desk.get_by_role("heading", name=f"Players ({count})")).to_be_visible()
    player.sign_up()
    page = be(open_page(shared_full_site), player)
    page.goto(url)
    button(page, "Enter this event").click()
    wait_to_hear(page, "You are entered.")
    page.goto("/how-to-play/")
    link(desk, "Overview").click()
    confirm(desk, "Start the event")

    rooms, give_up_at = set(), time.monotonic() + 600
    finished = desk.get_by_text("This event has finished.").first
    while not finished.is_visible():
        assert time.monotonic() < give_up_at, "the event did not end"
        if page.locator("#status.mine").is_visible() and (
            playable := cards(page, disabled=False).all()
        ):
            rooms.add(page.url)
            playable[-1].click()
            expect(page.locator("[data-js-sent]")).to_have_count(0)
        else:
            page.wait_for_timeout(300)

    assert 2 <= len(rooms) <= 3
    link(page, "Back to the tournament").click()
    link(page, "Standings").click()
    rows = page.locator(".standings tbody tr")
    expect(rows.locator("td:last-child")).to_have_text(["2"] * 13)
    points = map(float, rows.locator("strong").all_inner_texts())
    assert abs(sum(points) - 13 * 2 * 5) < 0.1
    link(page, "Bracket").click()
    expect(page.locator(".bracket h3")).to_have_text(["Final"])
    expect(page.locator(".bracket .place")).to_have_count(4)
    link(page, "Rounds").click()
    link(page, re.compile("Replay")).click()
    wait_to_hear(page, "Move 0 of")
    assert "sweep_events" in shared_full_site.processes["bots"].output()
    assert shared_full_site.tracebacks() == []
