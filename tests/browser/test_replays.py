from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.browser.test_ranked import replay as replay
from tests.support.browser import button, wait_to_hear


def test_every_way_out_of_a_replay_starts_from_and_returns_to_what_is_on_show(replay):
    replay.set_viewport_size(SMALL)
    expect(button(replay, "ਪੰਜਾਬੀ")).to_be_in_viewport(ratio=1)
    assert replay.evaluate("document.documentElement.scrollWidth <= innerWidth")
    position, view = replay.get_by_role("slider"), replay.get_by_label("View", exact=True)
    position.fill("2")
    view.select_option(label="As Chand saw it")
    for label in ("in the seat of", "Ask the coach about the cards of"):
        expect(replay.get_by_label(label)).to_have_value("2")

    replay.route("**/frame/**", lambda route: route.abort(), times=1)
    view.select_option(label="As Bilal saw it")
    wait_to_hear(replay, "That did not work.")
    expect(view).to_have_value("2")

    replay.get_by_role("link", name="Settings").click()
    button(replay, "Save settings").click()
    expect(position).to_have_value("2")
    expect(view).to_have_value("2")
    expect(replay.get_by_label("in the seat of")).to_have_value("2")

    button(replay, "Copy").click()
    expect(replay.locator("#toast")).to_have_text("Link copied.")
    expect(replay.locator("#toast")).to_be_in_viewport(ratio=1)

    replay.get_by_role("link", name="Delete this upload").click()
    check(replay)
    replay.get_by_role("link", name="Cancel").click()
    expect(position).to_have_value("2")
    replay.goto("/games/upload/")
    check(replay)
    replay.get_by_role("link", name="Delete", exact=True).click()
    button(replay, "Delete").click()
    expect(replay.get_by_text("The upload is deleted.")).to_be_visible()


def test_a_seat_that_is_out_is_never_swapped_for_another(page):
    page.goto("/games/upload/")
    record = b"""{"format": 1, "hands": [["2H"], ["3H"], ["4H"]], "leader": 0,
        "moves": [{"seat": 0, "do": "drop", "cards": ["2H"]}]}"""
    file = {"name": "game.json", "mimeType": "application/json", "buffer": record}
    page.get_by_label("Record file").set_input_files(file)
    button(page, "Watch it").click()
    wait_to_hear(page, "Move 0 of 1.")
    page.get_by_role("slider").fill("1")
    expect(page.get_by_text("That player is out of the game by this move.")).to_be_visible()
    expect(button(page, "Play on from here")).to_be_disabled()
    expect(page.get_by_label("in the seat of")).to_have_value("0")
    page.get_by_label("in the seat of").select_option(label="Player 3")
    expect(button(page, "Play on from here")).to_be_enabled()
