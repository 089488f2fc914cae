import json
import re

import pytest
from playwright.sync_api import expect

from games.display.cards import card_name
from games.engine import Happened
from games.engine.record import record_from_json
from games.engine.referee import verdicts
from tests.support.browser import (
    DESKTOP,
    button,
    cards,
    heard,
    play_to_the_end,
    result,
    sign_up,
    wait_to_hear,
)
from tests.support.client import unique


@pytest.mark.long
def test_two_people_sign_up_and_finish_a_game_with_two_bots(either_site, open_page):
    asha, bilal = (
        open_page(either_site),
        open_page(either_site, viewport=DESKTOP),
    )
    sign_up(asha, "Asha")
    sign_up(bilal, "Bilal")
    asha.get_by_role("link", name="Create a room").click()
    asha.get_by_label("Room name").fill(room := unique("Eid night"))
    asha.get_by_label("List it in the lobby").check()
    button(asha, "Create room").click()

    # The lobby has been open all along, and is not reloaded.
    bilal.get_by_role("link", name=room).click()
    button(bilal, "Join the room").click()
    for name in ("Koel", "Mynah"):
        button(asha, "Add bot").click()
        expect(bilal.get_by_role("list", name="Players")).to_contain_text(f"{name} bot")
    button(asha, "Start game").click()
    for page in (asha, bilal):
        expect(cards(page).first).to_be_visible()
    play_to_the_end(asha, bilal)

    game = either_site.call("latest_game", asha.url.split("/")[-2])
    (verdict,) = verdicts(json.dumps(game["record"]).encode())
    for seat, page in enumerate((asha, bilal)):
        loser = "You are" if verdict["bhaabi"] == seat else game["names"][verdict["bhaabi"]]
        expect(result(page)).to_contain_text(loser)
        order = page.get_by_role("list", name="Finishing order").get_by_role("listitem")
        expect(order).to_contain_text([game["names"][seat] for seat in verdict["order"]])
        expect(page.get_by_role("region", name="Tonight").get_by_role("listitem")).to_have_count(4)
    button(asha, "Play again").click()
    expect(cards(bilal).first).to_be_visible()


def expected_sentence(event, names):
    """Written apart from the site's own narration, so that the two can disagree."""
    card = card_name(event.cards[0]) if event.cards else ""
    you, other = {
        Happened.LED: (f"lead the {card}.", f"leads the {card}."),
        Happened.PLAYED: (f"play the {card}.", f"plays the {card}."),
        Happened.TOCHOO: (f"play the {card}: a tochoo!", f"plays the {card}: a tochoo!"),
        Happened.WON_TRICK: ("win the trick.", "wins the trick."),
        Happened.PICKED_UP: (
            f"pick up {len(event.cards)} cards.",
            f"picks up {len(event.cards)} cards.",
        ),
        Happened.GOT_AWAY: ("get away!", "gets away."),
        Happened.HAS_POWER: ("have the power and must draw.", "has the power and must draw."),
        Happened.DREW: ("draw a card.", "draws a card."),
        Happened.LOST: ("are the Bhaabi.", "is the Bhaabi."),
    }[event.kind]
    return f"You {you}" if event.seat == 0 else f"{names[event.seat]} (bot) {other}"


@pytest.mark.long
def test_a_whole_game_by_keyboard_announces_every_event_once_and_in_order(site, page):
    focused = page.locator(":focus")

    def tab_to(target):
        for _ in range(40):
            if target.and_(focused).count():
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {target}")

    page.goto("/rooms/new/")
    tab_to(page.get_by_label("Your nickname"))
    page.keyboard.type("Asha")
    tab_to(page.get_by_role("radio", name="Automatic"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    wait_to_hear(page, "Waiting for players")
    tab_to(button(page, "Add bot"))
    for bots in (1, 2, 3):
        page.keyboard.press("Enter")
        wait_to_hear(page, "(bot) joined", bots)
    expect(button(page, "Start game")).to_be_focused()
    page.keyboard.press("Enter")

    turns = 0
    playable = cards(page, disabled=False)
    while True:
        expect(playable.first.or_(result(page))).to_be_visible(timeout=90_000)
        assert page.evaluate("document.activeElement !== document.body")
        if result(page).is_visible():
            break
        turns += 1
        expect(cards(page).and_(focused)).to_have_count(1)
        while not playable.and_(focused).count():
            page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
        expect(page.locator("[data-js-sent]")).to_have_count(0)
    wait_to_hear(page, "Finishing order")

    game = site.call("latest_game", page.url.split("/")[-2])
    steps = record_from_json(game["record"]).steps()
    expected = [expected_sentence(event, game["names"]) for _, events in steps for event in events]
    lines = heard(page)
    in_game = lines[lines.index("A new game is dealt. You hold 13 cards.") + 1 : -1]
    whose_turn = re.compile(r"Your turn|.* to lead\.$")
    assert [line for line in in_game if not whose_turn.match(line)] == expected
    assert sum(line.startswith("Your turn") for line in in_game) == turns
    expect(page.locator("[aria-live]")).to_have_count(1)
