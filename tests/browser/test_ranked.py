import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import be, button, cards, heard, play_to_the_end, sign_up, wait_to_hear
from tests.support.client import Visitor
from tests.support.processes import wait_until
from tests.support.site import running_site

RECORD = {
    "format": 1,
    "hands": [["QH", "5C"], ["2H", "6C"], ["3D", "7C"]],
    "leader": 0,
    "players": ["Asha", "Bilal", "Chand"],
    "moves": [
        {"seat": number % 3, "do": "play", "card": card}
        for number, card in enumerate(["QH", "2H", "3D", "5C", "6C", "7C"])
    ],
}


@pytest.fixture
def empty_site(tmp_path):
    """Nobody else is in its queue."""
    with running_site(tmp_path) as site:
        yield site
        assert site.tracebacks() == []


def test_from_sign_up_through_a_ranked_game_to_the_last_step_of_its_replay(full_site, open_page):
    page = open_page(full_site)
    name = sign_up(page, "Asha")
    button(page, "Play ranked").click()
    expect(page.get_by_role("main").get_by_role("listitem")).to_contain_text([name])
    button(page, "Fill the table with bots").click()
    expect(page.locator("#hand :focus")).to_be_visible()
    play_to_the_end(page)

    wait_to_hear(page, "Your rating")
    (told,) = [line for line in heard(page) if "Your rating" in line]
    rating = re.search(r"(\d{3,4})\. It is provisional", told)[1]
    order = page.get_by_role("list", name="Finishing order")
    expect(order.get_by_role("listitem").filter(has_text=name)).to_contain_text(rating)
    expect(button(page, "Play another ranked game")).to_be_visible()
    moves = len(full_site.call("latest_game", page.url.split("/")[-2])["record"]["moves"])

    page.get_by_role("link", name="Replay this game").click()
    wait_to_hear(page, f"Move 0 of {moves}.")
    position = page.get_by_role("slider", name="Position in the game")
    while (at := position.input_value()) != str(moves):
        button(page, "Next trick").click()
        expect(position).not_to_have_value(at)
    wait_to_hear(page, "Finishing order")
    page.get_by_role("link", name="Your games").click()
    expect(page.get_by_role("img", name=re.compile(f"From 1500 to {rating}"))).to_be_visible()
    assert full_site.manage("recompute_ratings").returncode == 0
    assert full_site.tracebacks() == []


def test_a_table_of_people_is_announced_confirmed_and_entered(empty_site, open_page):
    page = open_page(empty_site)
    sign_up(page, "Asha")
    page.goto("/ranked/")
    wait_to_hear(page, "You are not in the queue.")
    button(page, "Join the queue").press("Enter")
    wait_to_hear(page, "You are in the queue")
    assert page.evaluate("document.activeElement !== document.body")
    others = [Visitor(empty_site, "Other") for _ in range(3)]
    for other in others:
        other.sign_up()
    for other in others:
        other.post("/ranked/join/")
    wait_to_hear(page, "A table is ready. Confirm within 20 seconds.")
    expect(page).to_have_title(re.compile("I’m ready"))
    expect(button(page, "I’m ready")).to_be_focused()
    page.keyboard.press("Enter")
    for other in others:
        other.post("/ranked/confirm/")
    expect(cards(page)).to_have_count(13)


def test_the_queue_says_when_the_site_is_silent_or_the_ticket_has_gone(site, page):
    player = Visitor(site)
    player.sign_up()
    player.post("/ranked/join/")
    be(page, player).goto("/ranked/")
    page.route("**/ranked/status/**", lambda route: route.fulfill(status=503))
    player.post("/ranked/leave/")
    wait_to_hear(page, "The site is not answering.")
    page.unroute_all(behavior="ignoreErrors")
    wait_to_hear(page, "You are no longer in the queue")
    expect(page.locator("#refusal")).to_be_empty()


def test_a_page_that_is_left_is_unlisted_at_once_and_back_returns_to_its_place(site, page):
    player, friend = Visitor(site), Visitor(site)
    player.sign_up()
    friend.sign_up()
    be(page, player).goto("/ranked/")
    page.evaluate("navigator.serviceWorker.ready")
    button(page, "Join the 30 s queue, for playing by ear").click()
    button(page, "Switch to the usual 20 s").press("Enter")
    wait_to_hear(page, "20 seconds a turn")
    assert player.name in friend.get("/ranked/status/").text
    page.get_by_role("link", name="How to play").first.click()
    database = sqlite3.connect(site.folder / "data" / "getaway.sqlite3")
    with closing(database):
        left = "SELECT 1 FROM games_ticket WHERE left_page_at IS NOT NULL"
        wait_until(lambda: database.execute(left).fetchall(), "the page's goodbye")
    assert player.name not in friend.get("/ranked/status/").text
    page.go_back()
    button(page, "Leave the queue").click()
    wait_to_hear(page, "You are not in the queue.")


@pytest.fixture
def replay(page):
    page.goto("/games/upload/")
    file = {
        "name": "game.json",
        "mimeType": "application/json",
        "buffer": json.dumps(RECORD).encode(),
    }
    page.get_by_label("Record file").set_input_files(file)
    button(page, "Watch it").click()
    wait_to_hear(page, "Move 0 of 6.")
    return page


def test_a_replay_by_keys_slider_list_and_link(replay):
    position = replay.get_by_role("slider")
    for key, move, words in [
        ("ArrowRight", 1, "Asha leads the Queen of Hearts."),
        ("]", 3, "Asha picks up 3 cards."),
        ("End", 6, "Asha is the Bhaabi."),
        ("[", 3, "Move 3 of 6. Chand plays the Three of Diamonds"),
        ("ArrowLeft", 2, "Move 2 of 6."),
        ("h", 2, "Asha. Clubs: Five. Bilal. Clubs: Six. Chand. Clubs: Seven. Diamonds: Three."),
    ]:
        replay.keyboard.press(key)
        wait_to_hear(replay, words)
        expect(position).to_have_attribute("aria-valuetext", f"Move {move} of 6")
    position.press("ArrowRight")
    expect(replay.locator("[aria-current=step]")).to_contain_text("tochoo")
    replay.get_by_role("link", name="Bilal plays the Six of Clubs.").click()
    replay.get_by_label("View", exact=True).select_option(label="As Chand saw it")
    hands = replay.get_by_role("region", name="Hands").get_by_role("img")
    expect(hands).to_have_text(["7"])
    replay.goto(replay.get_by_label("Link to this move").input_value())
    expect(position).to_have_value("5")
    expect(hands).to_have_text(["7"])


def test_autoplay_runs_to_the_end_and_play_on_starts_from_the_move_on_show(replay):
    replay.get_by_label("Autoplay speed").select_option(label="Very quick")
    button(replay, "Autoplay").click()
    wait_to_hear(replay, "Finishing order")
    assert sum("plays the" in line or "leads the" in line for line in heard(replay)) == 6
    expect(button(replay, "Autoplay")).to_have_attribute("aria-pressed", "false")
    expect(button(replay, "Play on from here")).to_be_disabled()
    replay.get_by_role("slider").fill("2")
    replay.get_by_label("in the seat of").select_option(label="Chand")
    button(replay, "Play on from here").click()
    wait_to_hear(replay, "Your turn: no Hearts")
    expect(cards(replay, disabled=False)).to_have_count(2)
