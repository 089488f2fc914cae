"""Every table size on every screen: all of it in view, readable and clear of the trick."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import PACK
from tests.support.browser import button, cards, enter_room, result
from tests.support.screen import SCREENS, faults_at, set_text_size
from tests.support.sitting import Sitting

NAMES = (
    "محمد عبدالرحمٰن چوہدری",
    "Muhammad Abdullah",
    "Muhammad Abdurrahman",
    "ਹਰਪ੍ਰੀਤ ਕੌਰ ਧਾਲੀਵਾਲ",
    "W" * 24,
)
ORDINARY = "2S 5S 9S QS AS TH QH KH 3C 8C JC 6D QD"
NAMES_ON_SHOW = """() => [...document.querySelectorAll("#seats > li:not([hidden]) bdi")]
  .map((name) => name.previousElementSibling?.dataset.short ?? name.textContent)"""


def with_a_full_trick(site, page, mine, players):
    theirs = [f"{rank}H" for rank in range(2, players + 1)]
    friends, options = NAMES[: players - 1], {"turn_seconds": 30, "take_cards": "free"}
    sitting = Sitting(site, page, mine, *theirs, leader=1, friends=friends, **options).enter()
    for index in range(len(friends)):
        sitting.friend_plays(index, theirs[index])
    expect(cards(page, disabled=False).first).to_be_visible()
    site.call("set_seconds_left", sitting.code, 600)
    return sitting


@pytest.mark.parametrize(("players", "held"), [(3, 49), (4, 30), (5, 22), (6, 17), (7, 8), (8, 44)])
def test_a_full_trick_and_any_hand_fit(site, page, players, held):
    others = {f"{rank}H" for rank in range(2, players + 1)}
    mine = sorted(set(PACK) - others, key=lambda card: (card[1] != "H", card))[:held]
    with_a_full_trick(site, page, " ".join(mine), players)
    for width, height in SCREENS:
        target = 44 if width == 390 and held <= 14 else 24
        assert faults_at(page, width, height, target) == "", f"at {width}x{height}"
    assert len(set(page.evaluate(NAMES_ON_SHOW))) == players


def test_at_twice_the_text_size_the_trick_and_an_ordinary_hand_stay(site, page):
    sitting = with_a_full_trick(site, page, ORDINARY, 4)
    assert faults_at(page, 390, 664, least_target=44) == ""
    # A phone that enlarges text by zooming the page, where a pixel is two.
    assert faults_at(page, 195, 332, least_target=20) == ""
    page.set_viewport_size({"width": 400, "height": 664})
    set_text_size(page, 32)
    enter_room(page, sitting.code)
    expect(page.locator("#status b")).to_have_css("font-size", "28px")
    for width, height in SCREENS:
        assert faults_at(page, width, height) == "", f"at {width}x{height}"


def test_in_the_list_view_only_the_list_scrolls(site, page):
    with_a_full_trick(site, page, ORDINARY, 4)
    page.keyboard.press("v")
    for width, height in ((320, 568), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        for key, card in (("Home", cards(page).first), ("End", cards(page).last)):
            page.keyboard.press(key)
            for part in (card, page.locator("#trick"), page.locator("#clock")):
                expect(part).to_be_in_viewport(ratio=0.99)


def test_eight_seats_fit_before_the_deal_and_at_the_result(site, page):
    sitting = Sitting(site, page, friends=NAMES, seats=8, shoot_out="on").enter()
    for width, height in SCREENS:
        assert faults_at(page, width, height) == "", f"waiting at {width}x{height}"
    for open_seats in (1, 0):
        button(page, "Add bot").click()
        expect(page.locator("#seats > .open")).to_have_count(open_seats)

    site.call("deal_position", sitting.code, ["AH 2C", *[f"{rank}H" for rank in range(2, 9)]])
    cards(page, disabled=False).first.click()
    for index in range(len(NAMES)):
        sitting.friend_plays(index, f"{index + 2}H")
    expect(result(page)).to_have_text("You are the Bhaabi.")
    for width, height in SCREENS:
        assert faults_at(page, width, height) == "", f"finished at {width}x{height}"
        for name in ("Play again", "Share"):
            expect(button(page, name)).to_be_visible()
        expect(page.get_by_role("link", name="Replay this game")).to_be_visible()
        expect(page.locator("#tally li").last).to_be_in_viewport(ratio=0.9)
