"""axe-core on every page in both themes, at 320 px. A new page must be added here."""

import re
from collections import defaultdict
from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import get_resolver
from playwright.sync_api import expect

from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import (
    DESKTOP,
    be,
    button,
    cards,
    close_sheet,
    open_sheet,
    result,
    wait_to_hear,
)
from tests.support.client import PASSWORD, Visitor
from tests.support.routes import views_by_name
from tests.support.sitting import Sitting

SMALL = {"width": 320, "height": 568}
FOR_VISITORS = [
    "/",
    "/join/?code=BBBBBB",
    "/rooms/new/",
    "/rules/",
    "/rules/new/",
    "/rules/deleted/",
    "/how-to-play/",
    "/ur/game-rules/",
    "/game-rules/sheet/",
    "/strategy/",
    "/about/",
    "/privacy/",
    "/conduct/",
    "/games/",
    "/games/upload/",
    "/ranked/",
    "/leaderboard/",
    "/daily/",
    "/daily/past/",
    "/puzzles/",
    "/puzzles/mine/",
    "/bots/guide/",
    "/clubs/",
    "/events/",
    "/settings/",
    "/tv",
    "/offline/",
    "/offline/how-to-play/",
    "/offline/unreachable/",
    "/no-such-page/",
    "/first-admin/spent/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-spent/",
    "/accounts/confirm-email/",
    "/accounts/confirm-email/spent/",
]
FOR_ACCOUNTS = [
    "/account/",
    "/notifications/",
    "/notifications/settings/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
    "/accounts/reauthenticate/",
    "/account/delete/",
    "/ranked/",
    "/clubs/new/",
]
OF_MODERATION = [
    *[f"/mod/{page}" for page in ("", "rooms/", "people/", "log/", "words/", "site/")],
    "/mod/site/about/",
    "{person}reset-link/",
    *["{case}", "{person}", "{room}", "{profile}report/", "/account/notices/"],
    *["/accounts/2fa/", "/accounts/2fa/totp/activate/"],
]
OF_KEPT_ROOMS = [f"{{kept}}{page}" for page in ("", "people/", "record/")]
OF_BOTS = ["/bots/", "{entry}", "/account/bots/", "{review}"]
OF_EVENTS = [
    *[f"{{club}}{page}" for page in ("", "members/", "season/", "settings/", "events/new/")],
    *[f"{{entering}}{page}" for page in ("", "players/", "import/", "settings/", "screen/")],
    *[f"{{playing}}{page}" for page in ("", "rounds/2/print/", "standings/", "manage/", "screen/")],
    *[f"{{drawn}}{page}" for page in ("", "rounds/4/", "bracket/")],
    *[f"{{over}}{page}" for page in ("", "standings/", "log/")],
    *[f"{{club}}{page}/" for page in ("season/print", "seasons/new", "series/new")],
    *[f"{{season}}{page}" for page in ("", "print/", "settings/", "events/", "final/")],
    *["{series}", "{club}announcements/all/"],
    "{club}players/",
    "{entering}players/tick/",
    "{line}",
    "{claim}",
    "{result}",
    "{clash}",
    "/h/",
    *[f"{{playing}}hall/{page}" for page in ("names/", "sheet/")],
    "{player}",
]
# Routes that the tests below reach by playing, and routes that are not pages.
REACHED_BY_PLAYING = {
    "hall_seat",
    "hall_result",
    "offline_table",
    "daily_day",
    "room_settings",
    "lobby",
    "bot_rules",
    "profile",
    "ranked_status",
    "ranked_warming_up",
    "strangers_offer",
    "room_report",
    "room_share",
    "room_known",
    "room_seating",
    "replay_report",
    "delete_upload",
    "edit_rules",
    "puzzle",
    "own_puzzle",
    "seat_link",
    "room_claim_waiting",
    "who_is_playing",
    "room_one_phone",
    "guest_sign_out",
    "tv",
    "room_tv",
}
NOT_PAGES = {
    "hall_entrance",
    "hide_from_search",
    "robots",
    "sitemap",
    "sitemap_section",
    "current_season",
    "health_all",
    "health_live",
    "health_ready",
    "kept_calls",
    "mail_news",
    "metrics",
    "notifications_link",
    "push_subscription",
    "offline_news",
    "offline_player",
    "manifest",
    "download_data",
    "download_games",
    "ranked_act",
    "replay_frame",
    "replay_play_on",
    "replay_record",
    "replay_share",
    "replay_review",
    "review_frame",
    "review_standing",
    "own_accuracy",
    "service_worker",
    "version",
    "daily_play",
    "play_bots",
    "play_people",
    "strangers_start",
    "ranked_practise",
    "start_lesson",
    "room_qr",
    "room_start",
    "room_add_seats",
    "room_add_bot",
    "room_watch",
    "room_leave",
    "room_preferences",
    "room_remove",
    "room_mute",
    "room_seat_link",
    "room_cancel_seat_link",
    "seat_link_offer",
    "room_take_back",
    "room_tv_link",
    "room_tv_off",
    "room_tv_language",
    "room_claim",
    "room_who",
    "room_swap",
    "room_shuffle",
    "room_choose",
    "room_split",
    "room_move_table",
    "room_join_tables",
    "room_answer_claim",
    "room_withdraw_claim",
    "room_block",
    "profile_block",
    "room_invite_bot",
    "change_bot",
    "delete_rules",
}


@pytest.fixture
def small_page(site, open_page):
    return lambda: open_page(site, viewport=SMALL)


_COLOUR_FAULTS = """async () => {
  const runOnly = ["color-contrast", "link-in-text-block"];
  const { violations } = await axe.run({ resultTypes: ["violations"], runOnly });
  return violations.flatMap(({ nodes }) => nodes.map(({ html }) => html));
}"""


def check(page, *, also_dark=True):
    found = Axe().run(page, options={"resultTypes": ["violations"], "reporter": "no-passes"})
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"
    if also_dark:  # It changes nothing but colours.
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(_COLOUR_FAULTS) == [], page.url
        page.emulate_media(color_scheme="light")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def is_no_page(view):
    return getattr(view, "is_action", False) or view.__module__.endswith(".downloads")


def test_no_page_is_left_out():
    resolver = get_resolver()
    places = defaultdict(
        lambda: "/e/a/", club="/c/a/", result="/e/a/tables/1/games/1/", player="/e/a/players/1/"
    )
    places |= {
        "line": "/c/a/players/1/",
        "claim": "/c/a/claim/a/",
        "kept": "/r/A/",
        "clash": "/e/a/tables/1/games/1/clash/",
        "season": "/c/a/seasons/1/",
        "series": "/c/a/series/1/",
        "entry": "/bots/1/",
        "review": "/g/a/",
        "case": "/mod/cases/1/",
        "person": "/mod/people/1/",
        "room": "/mod/rooms/A/",
        "profile": "/players/a/",
    }
    visited = {
        resolver.resolve(path.format_map(places).split("?")[0].removeprefix("/ur")).url_name
        for path in (
            *FOR_VISITORS,
            *FOR_ACCOUNTS,
            *OF_EVENTS,
            *OF_MODERATION,
            *OF_BOTS,
            *OF_KEPT_ROOMS,
        )
        if path != "/no-such-page/"
    }
    names = {name for name, view in views_by_name().items() if not is_no_page(view)}
    ours = {name for name in names if not name.startswith(("account_", "socialaccount_", "mfa_"))}
    assert ours - visited == REACHED_BY_PLAYING | NOT_PAGES


def test_pages_outside_a_room(site, small_page):
    page, member = small_page(), Visitor(site)
    member.sign_up()
    code = member.open_room(is_public="on", name="A public room with a rather long name")
    for path in [*FOR_VISITORS, f"/r/{code}/", "/r/BBBBBB/"]:
        page.goto(path)
        check(page)
        page.context.clear_cookies(name="django_language")  # A language's address sets it.
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("<>")
    page.get_by_label("Email").fill("a@example.org")
    page.get_by_label("Password").fill("password")
    button(page, "Sign up").click()
    expect(page.get_by_label("Name")).to_have_accessible_description(re.compile("so not"))
    check(page)
    be(page, member)
    for path in FOR_ACCOUNTS:
        page.goto(path)
        check(page)


def test_a_room_from_waiting_to_the_result(site, small_page):
    page = small_page()
    sitting = Sitting(site, page, take_cards="ask", turn_seconds=30, **TWO_FRIENDS).enter()
    check(page)
    button(open_sheet(page, "People"), "Bilal").click()
    check(page)
    button(page, "Invite friends").click()
    check(page)
    button(open_sheet(page, "Rules and more"), "Change settings").click()
    expect(button(page, "Save")).to_be_visible()
    check(page)
    button(page, "Cancel").click()

    site.call("deal_position", sitting.code, HANDS)
    sitting.friends[0].send(do="chat", text="👏")
    expect(cards(page)).to_have_count(3)
    check(open_sheet(page, "Chat"))
    button(page, "Report this message").click()
    expect(button(page, "Send the report")).to_be_visible()
    check(page)
    button(open_sheet(page, "Moves"), "Last trick").click()
    check(page)
    for name in ("Keys", "Leave room"):
        button(open_sheet(page, "Rules and more"), name).click()
    check(page)
    close_sheet(page)
    button(page, "Take Cards").click()
    check(page)
    card(page, "Queen of Hearts").click()
    sitting.friend_plays(0, "2H")
    page.keyboard.press("v")
    page.set_viewport_size(DESKTOP)
    check(page)

    for visitor in sitting.visitors:
        visitor.post(f"/r/{sitting.code}/leave/")
    cards(page, disabled=False).first.click()
    expect(result(page)).to_be_visible()
    check(page)
    page.get_by_role("link", name="Replay this game").click()
    wait_to_hear(page, "Move 0 of")
    button(page, "Next trick").click()
    page.get_by_text("Show the sizes as a table").click()
    check(page)
    page.set_viewport_size(SMALL)
    check(page)
    page.goto(f"{page.url.split('?')[0]}report/")
    check(page)
    page.go_back()
    stranger = small_page()
    stranger.goto(page.url)
    check(stranger)
    for path in ("/games/", "/"):
        page.goto(path)
        check(page)
    page.goto("/how-to-play/")
    button(page, "The power").click()
    expect(cards(page, disabled=False)).to_have_count(1)
    check(page)


def test_the_queue_and_a_rated_players_pages(site, small_page):
    player = Visitor(site)
    player.sign_up()
    site.call("reach_the_leaderboards", player.name)
    page = be(small_page(), player)
    for path in ("/leaderboard/", "/leaderboard/?period=month", f"/players/{player.name}/"):
        page.goto(path)
        check(page)
    page.get_by_text("Show the ratings as a table").click()
    check(page)
    page.goto("/ranked/")
    button(page, "Join the 30 s queue, for playing by ear").click()
    expect(button(page, "Fill the table with bots")).to_be_visible()
    check(page)
    button(page, "Leave the queue").click()
    expect(button(page, "Join the queue")).to_be_visible()


@pytest.mark.parametrize(
    ("stage", "paths"),
    [
        ("events", OF_EVENTS),
        ("moderation", OF_MODERATION),
        ("bots", OF_BOTS),
        ("kept_room", OF_KEPT_ROOMS),
    ],
)
def test_pages_for_organisers_staff_and_bot_authors(site, open_page, stage, paths):
    """They share their parts, so the themes take turns."""
    user = Visitor(site)
    user.sign_up()
    user.post("/accounts/reauthenticate/", password=PASSWORD)
    places, page = site.call(f"stage_{stage}", user.name), be(open_page(site, viewport=SMALL), user)
    for path, theme in zip(paths, cycle(["light", "dark"])):
        page.emulate_media(color_scheme=theme)
        assert page.goto(path.format_map(places)).url.endswith(path.format_map(places))
        for closed in page.locator("button[aria-expanded=false]:visible").all()[:1]:
            closed.click()
        check(page, also_dark=False)
    if stage == "events":
        page.goto(places["hall_door"])
        page.get_by_role("button", name="Table 2").first.click()
        expect(page.get_by_text("You are at table 2")).to_be_visible()
        check(page)
        page.get_by_role("link", name="Send the result").click()
        expect(button(page, "Send this order")).to_be_visible()
        check(page)
        page.goto(f"{places['entering']}import/")
        page.get_by_label("Paste names").fill("Ali\nAli")
        button(page, "Preview").click()
        expect(button(page, "Add 2 players")).to_be_visible()
        check(page)
