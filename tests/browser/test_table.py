"""Playing: cards, prompts, the clock, and what happens when the connection fails."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    button,
    cards,
    heard,
    open_sheet,
    result,
    save_settings,
    wait_to_hear,
)
from tests.support.client import Visitor
from tests.support.site import running_site
from tests.support.sitting import Sitting

HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")
TWO_FRIENDS = {"friends": ("Bilal", "Chand")}


def card(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def test_an_unplayable_card_is_dimmed_focusable_and_says_why(page, sit):
    sit(*HANDS, leader=2, **TWO_FRIENDS).friend_plays(1, "KH")
    five = card(page, "Five of Clubs")
    why = "Cannot be played. Hearts were led and you hold one."
    expect(five).to_have_accessible_name(f"Five of Clubs {why}")
    expect(five).to_have_attribute("aria-disabled", "true")
    expect(five).to_have_css("filter", re.compile(r"brightness\(0.7"))
    expect(card(page, "Queen of Hearts")).to_have_accessible_name("Queen of Hearts")
    five.press("Enter")
    expect(page.locator("#turn-bar")).to_contain_text(why)
    five.press("Enter")
    wait_to_hear(page, why, times=2)
    expect(five).to_be_focused()


def test_after_a_play_the_focus_rests_on_the_next_card(page, sit):
    sit(*HANDS, **TWO_FRIENDS)
    card(page, "Queen of Hearts").press("Enter")
    expect(card(page, "Five of Clubs")).to_be_focused()


def test_a_tap_answers_before_the_server_does(site, page, sit):
    held = []

    def hold_back_moves(route):
        server = route.connect_to_server()
        route.on_message(lambda message: held.append((server, message)))

    page.route_web_socket("**/ws/**", hold_back_moves)
    sit(*HANDS, **TWO_FRIENDS)
    card(page, "Queen of Hearts").click()
    expect(card(page, "Queen of Hearts")).to_have_attribute("data-js-sent", "")
    card(page, "Five of Clubs").click()
    ((server, message),) = held
    server.send(message)
    expect(cards(page)).to_have_count(2)


def test_a_double_click_that_wins_the_trick_does_not_also_lead(site, page, sit):
    sitting = sit("AH 5C 6C", "2H 7C", "3H 8C", leader=1, **TWO_FRIENDS)
    sitting.friend_plays(0, "2H")
    sitting.friend_plays(1, "3H")
    card(page, "Ace of Hearts").click()
    expect(cards(page, disabled=False)).to_have_count(2)
    card(page, "Five of Clubs").dispatch_event("click", {"detail": 2})
    # Had the Five been sent, it would reach the server before this card.
    card(page, "Six of Clubs").click()
    wait_to_hear(page, "You lead the")
    moves = site.call("latest_game", sitting.code)["record"]["moves"]
    assert [move["card"] for move in moves] == ["2H", "3H", "AH", "6C"]


def test_confirm_before_play_takes_two_taps(site, page):
    sitting = Sitting(site, page, *HANDS, **TWO_FRIENDS)
    save_settings(page, "Confirm before playing a card")
    sitting.enter()
    card(page, "Queen of Hearts").click()
    card(page, "Five of Clubs").click()
    wait_to_hear(page, "Five of Clubs chosen.")
    Visitor(site, "Dev").join(sitting.code)
    wait_to_hear(page, "Dev joined.")
    expect(cards(page)).to_have_count(3)
    card(page, "Five of Clubs").click()
    wait_to_hear(page, "You lead the Five of Clubs.")


def test_take_cards_needs_a_second_button_which_is_not_under_the_finger(page, sit):
    bilal = sit(*HANDS, take_cards="ask", **TWO_FRIENDS).friends[0]
    first = button(page, "Take Cards").bounding_box()
    button(page, "Take Cards").click()
    assert button(page, "Ask for the cards").bounding_box()["y"] < first["y"] - first["height"]
    button(page, "Ask for the cards").click()
    bilal.until(lambda: "Give my cards" in bilal.html["question"]).send(do="give", **bilal.shown)
    expect(cards(page)).to_have_count(6)
    wait_to_hear(page, "You take the cards of Bilal.")
    assert page.evaluate("document.activeElement.closest('#hand') !== null")


def test_being_asked_and_then_offered_a_surrender(page, sit):
    sitting = sit("QH 5C 9S", "2H", "KH 7C 4S", leader=2, take_cards="ask", **TWO_FRIENDS)
    chand = sitting.friends[1]
    chand.until(lambda: chand.playable).send(do="ask", **chand.shown)
    button(page, "Keep my cards").click()
    sitting.friend_plays(1, "KH")
    card(page, "Queen of Hearts").click()
    sitting.friend_plays(0, "2H")
    button(page, "Surrender").click()
    button(page, "Offer to surrender").click()
    chand.until(lambda: "Play on" in chand.html["question"]).send(do="decline", **chand.shown)
    chand.until(lambda: "Surrender" in chand.html["actions"]).send(do="offer", **chand.shown)
    button(page, "Accept surrender").click()
    expect(result(page)).to_have_text("Chand is the Bhaabi.")


def test_a_tochoo_stays_on_show_though_the_next_card_is_led_at_once(unhurried_site, open_page):
    page = open_page(unhurried_site)
    sitting = Sitting(
        unhurried_site, page, "3D 7C", "QH 5C", "2H 6C", leader=1, **TWO_FRIENDS
    ).enter()
    page.evaluate("""() => {
      window.shownAt = {};
      const trick = document.getElementById("trick");
      const note = () => (shownAt[trick.dataset.cry ?? trick.children.length] = performance.now());
      new MutationObserver(note).observe(trick, { childList: true });
    }""")
    sitting.friend_plays(0, "QH")
    sitting.friend_plays(1, "2H")
    card(page, "Three of Diamonds").click()
    sitting.friend_plays(0, "5C")
    trick = page.get_by_role("group", name="Trick")
    expect(trick.get_by_role("img", name="Five of Clubs, highest")).to_be_visible()
    shown_at = page.evaluate("shownAt")
    assert shown_at["1"] - shown_at["Tochoo!"] > 2900

    button(open_sheet(page, "Moves"), "Last trick").click()
    expect(page.locator("#last-trick").get_by_role("img")).to_have_count(3)
    wait_to_hear(page, "Queen of Hearts, highest. Chand: Two of Hearts. You: Three of Diamonds.")


def test_cards_travel_unless_motion_is_reduced(site, open_page):
    count_animations = """window.animated = 0;
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...args) {
        animated++;
        return animate.apply(this, args);
      };"""
    counts = []
    for preference in ("no-preference", "reduce"):
        page = open_page(site, reduced_motion=preference)
        page.add_init_script(count_animations)
        Sitting(site, page, *HANDS).enter()
        card(page, "Queen of Hearts").click()
        wait_to_hear(page, "wins the trick")
        counts.append(page.evaluate("animated"))
    assert counts[0] >= 6
    assert counts[1] == 0


def test_my_turn_is_signalled_and_only_the_warning_is_read_of_the_clock(site, page, sit):
    page.add_init_script("""window.buzzes = 0; window.notes = 0;
      navigator.vibrate = () => ++buzzes;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };""")
    sitting = sit(*HANDS, leader=2, turn_seconds=30, **TWO_FRIENDS)
    button(page, "Hand").press("Enter")
    expect(page).not_to_have_title(re.compile("Your turn"))
    sitting.friend_plays(1, "KH")
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("[buzzes > 0, notes > 0]") == [True, True]
    wait_to_hear(page, "Your turn: follow Hearts.")
    before = len(heard(page))
    site.call("set_seconds_left", sitting.code, 10)
    wait_to_hear(page, "You drop out.")
    assert heard(page)[before:][:3] == ["5 seconds left.", "Your time ran out.", "You drop out."]


def test_a_server_restart_shows_reconnecting_and_then_a_summary_with_no_reload(tmp_path, open_page):
    with running_site(tmp_path) as site:
        page = open_page(site)
        Sitting(site, page, "QH 5C 9S", "2H 6C 3S", "KH 7C 4S").enter()
        card(page, "Five of Clubs").click()
        wait_to_hear(page, "Your turn: follow")
        before = len(heard(page))
        site.kill_web()
        expect(page.get_by_text("Reconnecting…", exact=True)).to_be_visible()
        site.restart_web()
        wait_to_hear(page, "You hold 2 cards. On the table:")
        assert len(heard(page)) == before + 3
        expect(page.get_by_text("Reconnecting…", exact=True)).to_be_hidden()
        cards(page, disabled=False).first.click()
        wait_to_hear(page, "You play the")
