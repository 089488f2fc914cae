"""Hosting, chat, lessons, and the site as an installed app."""

import re
import socket

from playwright.sync_api import expect

from tests.browser.test_table import HANDS, TWO_FRIENDS
from tests.support.browser import (
    be,
    button,
    cards,
    close_sheet,
    enter_room,
    heard,
    open_sheet,
    wait_to_hear,
)
from tests.support.client import Visitor
from tests.support.processes import wait_until
from tests.support.site import running_site
from tests.support.sitting import Sitting


def test_the_host_is_told_once_of_someone_offline_and_removes_them_by_name(site, page, open_page):
    sitting = Sitting(site, page, *HANDS, "3H 8C", leader=1, friends=("Bilal", "Chand")).enter()
    chand = be(open_page(site), sitting.visitors[1])
    enter_room(chand, sitting.code)
    # Chand closes a second tab and reloads this one; Bilal really goes.
    for friend in sitting.friends:
        friend.close()
    chand.reload()

    wait_to_hear(page, "Bilal has gone offline")
    expect(page.locator("#notice")).to_contain_text("Bilal has gone offline")
    button(open_sheet(page, "People"), "Bilal offline").click()
    button(page, "Remove").click()
    button(page, "Confirm: Remove").click()
    wait_to_hear(page, "Bilal drops out.")
    expect(page.locator("#notice")).to_be_hidden()
    assert sum("offline" in line for line in heard(page)) == 1
    wait_to_hear(chand, "Bilal drops out.")
    assert not any("offline" in line for line in heard(chand))
    assert page.evaluate("document.activeElement !== document.body")

    button(page, "Chand").click()
    expect(button(page, "Mute")).to_be_visible()
    expect(button(page, "Remove")).to_have_count(0)


def test_someone_removed_between_games_is_told_so(site, page, sit, open_page):
    sitting = sit(friends=("Bilal",))
    bilal = be(open_page(site), sitting.visitors[0])
    enter_room(bilal, sitting.code)
    button(open_sheet(page, "People"), "Bilal").click()
    button(page, "Remove").click()
    button(page, "Confirm: Remove").click()
    expect(bilal.get_by_text("The host removed you from this room.")).to_be_visible()


def test_the_host_changes_the_rules_in_place_and_everyone_sees_them(page, sit):
    bilal = sit(friends=("Bilal",)).friends[0]
    button(open_sheet(page, "Rules and more"), "Change settings").click()
    page.get_by_label("Hide Ace of Spades").check()
    page.get_by_label("Not allowed").check()
    expect(page.get_by_label("House rules")).to_be_checked()
    page.get_by_label("Classic").check()
    expect(page.get_by_label("Anyone may take")).to_be_checked()
    expect(page.get_by_label("Hide Ace of Spades")).to_be_checked()
    page.get_by_label("Reactions only").check()
    button(page, "Save").click()
    bilal.until(lambda: "Classic" in bilal.html["rules"])
    expect(button(page, "Change settings")).to_be_focused()
    expect(open_sheet(page, "Chat").get_by_role("textbox", name="Message")).to_be_hidden()
    expect(button(page, "Well played")).to_be_visible()


def test_a_double_tap_on_join_seats_one_guest(site, page):
    page.goto(f"/r/{Visitor(site).open_room()}/")
    page.get_by_label("Your nickname").fill("Bilal")
    stopped = button(page, "Join the room").evaluate("""(join) => {
      const stopped = [];
      addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
      join.click();
      join.click();
      return stopped;
    }""")
    assert stopped == [False, True]
    expect(page.locator("#people li")).to_contain_text(["Asha", "Bilal"])


def test_a_refused_button_says_why(page, sit):
    sit()
    button(page, "Start game").press("Enter")
    expect(page.locator("#turn-bar")).to_contain_text("A game needs at least three players.")


def test_leaving_a_game_asks_first(page, sit):
    bilal = sit(*HANDS, **TWO_FRIENDS).friends[0]
    button(open_sheet(page, "Rules and more"), "Leave room").click()
    button(page, "Leave and lose").click()
    expect(button(page, "Play against bots")).to_be_visible()
    bilal.until(lambda: "Asha drops out." in bilal.said)


def test_chat_reactions_and_mute(site, page, sit):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    bilal, chand = sitting.friends
    open_sheet(page, "Chat")
    box, messages = page.get_by_role("textbox", name="Message"), page.locator("#messages")
    bilal.send(do="chat", text="<img src=x onerror=alert(1)>")
    expect(messages).to_contain_text("Bilal <img src=x onerror=alert(1)>")
    box.fill("salaam")
    box.evaluate("box => { box.form.requestSubmit(); box.form.requestSubmit(); }")
    expect(box).to_have_value("")
    button(page, "Well played").click()
    assert [chand.next("chat")[0]["spoken"] for _ in range(3)][1:] == [
        "Asha says: salaam",
        "Asha says: Well played",
    ]

    button(page, "People").click()
    button(page, "Bilal").click()
    button(page, "Mute").click()
    expect(button(page, "Unmute")).to_be_focused()
    # A newcomer's line is all that is sent, and the others stay as they are.
    Visitor(site, "Dara").join(sitting.code)
    expect(page.locator("#people .chip")).to_contain_text(["Asha", "Bilal", "Chand", "Dara"])
    expect(button(page, "Unmute")).to_be_focused()
    bilal.send(do="chat", text="unheard")
    chand.next("chat")
    chand.send(do="chat", text="heard")
    expect(messages).to_contain_text("Chand heard")
    expect(messages).not_to_contain_text("Bilal")


def test_a_newcomer_plays_every_lesson(page):
    page.goto("/")
    page.get_by_role("link", name="Learn to play").click()
    button(page, "Following suit").click()
    for number in (1, 2, 3, 4):
        expect(page.get_by_role("heading", name=f"Lesson {number} of 4")).to_be_visible()
        expect(page.locator("#room[data-live]")).to_be_attached()
        onward = button(page, "Next lesson" if number < 4 else "Play against bots")
        if number == 4:
            button(page, "Take Cards").click()
            button(page, "Ask for the cards").click()
            expect(cards(page)).to_have_count(4)
        while True:
            expect(cards(page, disabled=False).first.or_(onward)).to_be_visible()
            if onward.is_visible():
                break
            cards(page, disabled=False).first.click()
            expect(page.locator("[data-js-sent]")).to_have_count(0)
        onward.click()
    expect(cards(page)).to_have_count(13)


def test_a_game_needs_nothing_but_the_site_itself_even_over_plain_http(site, open_page):
    # As on a club's Wi-Fi, this origin is not a secure context; it still points at loopback.
    page = open_page(site, base_url=f"http://{socket.gethostname().lower()}.local:{site.port}")
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto("/")
    button(page, "Play against bots").click()
    expect(page.locator("#room[data-live]")).to_be_attached()
    cards(page, disabled=False).first.click()
    expect(cards(page)).not_to_have_count(13)
    button(open_sheet(page, "People"), "Invite friends").click()
    button(page, "Copy").click()
    wait_to_hear(page, "Link copied.")
    assert (page.evaluate("isSecureContext"), len(hosts)) == (False, 1)


def test_it_is_installable_and_honest_when_the_site_cannot_be_reached(tmp_path, open_page):
    with running_site(tmp_path) as site:
        page = open_page(site)
        page.goto("/")
        wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the worker")
        devtools = page.context.new_cdp_session(page)
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], '"standalone"' in manifest["data"]) == ([], True)
        for icon in re.findall(r'"(/static/[^"]+)"', manifest["data"]):
            assert page.request.get(icon).ok
        site.kill_web()
        page.goto("/how-to-play/")
        expect(page.get_by_role("heading", name="Getaway cannot be reached")).to_be_visible()
        expect(page.get_by_role("banner")).to_have_css("display", "flex")
        site.serve()
        expect(page.get_by_role("heading", name="How to play", level=1)).to_be_visible()


def test_an_open_table_picks_up_a_new_version_and_keeps_its_draft(page, sit):
    sit(*HANDS, **TWO_FRIENDS)
    open_sheet(page, "Chat").get_by_role("textbox", name="Message").fill("half a thou")
    page.evaluate("document.documentElement.dataset.version = 'older'")
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new Event('offline'))")
    open_sheet(page, "Chat")
    expect(page.get_by_role("textbox", name="Message")).to_have_value("half a thou")
    expect(cards(page)).to_have_count(3)


def test_a_late_friends_words_are_shown_and_heard_once_the_player_is_out(page, sit, site):
    sitting = sit(*HANDS, **TWO_FRIENDS)
    late = Visitor(site, "Dev").join(sitting.code).socket(sitting.code).ready()
    late.send(do="chat", text="Sorry I am late")
    open_sheet(page, "Chat").get_by_role("textbox", name="Message").fill("Anyone there?")
    page.keyboard.press("Enter")
    messages = page.locator("#messages li")
    expect(messages).to_have_text([re.compile("Anyone there")])
    messages.evaluate("element => element.stays = true")
    close_sheet(page)
    for visitor in sitting.visitors:
        visitor.post(f"/r/{sitting.code}/leave/")
    cards(page, disabled=False).first.click()
    wait_to_hear(page, "You got away. Chand loses by leaving during the game.")
    wait_to_hear(page, "Dev says: Sorry I am late")
    assert sorted(messages.evaluate_all("all => all.map((each) => !!each.stays)")) == [False, True]
