"""A room on a TV: its link, what it shows, and what it costs."""

import json
import re
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games.errors import ForbiddenError
from games.kinds import KINDS
from games.live import broadcast, pacing
from games.live.changes import changing_table
from games.models import Member, Room, Screen
from games.models.screen import MOST_SCREENS
from games.moderation import sanctions
from games.moderation.room_tools import Intervention
from games.rooms import chat, hosting, membership, presence
from games.rooms.screens import attendance, links
from tests.live.test_play import HANDS
from tests.support.screens import link_of, on_screen, path_in, switch_on
from tests.support.staff import make_moderator
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.django_db
STOP = {"type": "screen.stop"}


@pytest.fixture
def posted(sent, monkeypatch):
    """What goes to screens, by the id of their link."""
    messages = {}

    async def note(group, message):
        messages.setdefault(int(group.removeprefix("screens.")), []).append(message)

    monkeypatch.setattr(broadcast, "_post", note)
    return messages


def hand_over(party, index):
    with changing_table(party.id) as table:
        membership.make_host(table, table.member(party.users[index].pk))


def test_the_host_makes_a_short_link_and_opening_it_makes_nobody():
    party = Party(name="Nani’s table")
    control = signed_in(party.users[0]).post(reverse("room_tv_link", args=[party.room.code]))
    path = path_in(control)
    assert re.fullmatch("/tv/[a-z]{8}", path)
    before = [model.objects.count() for model in (User, Member, Session)]

    page = Client().get(path)
    switch_on(links.of_room(party.id))

    assert "Nani’s table" in page.text
    assert party.room.code in page.text
    assert "no-store" in page["Cache-Control"]
    assert not page.cookies
    assert [model.objects.count() for model in (User, Member, Session)] == before


def test_it_may_be_typed_in_any_case_with_spaces_or_dashes(client):
    link = link_of(Party())
    first, second = link.code[:4], link.code[4:].lower()
    for path in (
        f"/TV/{link.code}",
        f"/Tv/{first} {second}/",
        f"/tv/{first}-{second}.",
        f"/tv?code= {first}  {second}",
        f"/TV/?code=http://cards.example.org/TV/{link.code}",
    ):
        assert client.get(path).url == link.get_absolute_url()


def test_a_wrong_code_is_kept_for_mending_and_a_room_code_opens_nothing(client):
    party = Party(name="Nani’s table")
    link = link_of(party)
    for typed, why in [
        (party.room.code, "looks like a room code"),
        ("bcd", "has 8 letters"),
        ("aaaa aaaa", "replaced it or turned it off"),
    ]:
        page = client.get("/tv", {"code": typed})
        assert (page.status_code, "Nani" in page.text) == (404, False)
        assert why in page.text
        assert f'value="{typed}"' in page.text
    assert client.get("/tv", {"code": "<b>\0" * 5000}).status_code == 404
    assert client.get(f"/r/{link.code}/").status_code == 404
    assert attendance.admit(link.code, "a") is None


def test_guesses_are_counted_with_those_at_room_codes(client):
    link = link_of(Party())
    statuses = [client.get(path).status_code for path in ["/tv/aaaaaaaa", "/r/AAAAAA/"] * 10]
    assert set(statuses) == {404}
    assert client.get("/tv/aaaaaaaa").status_code == 429
    assert client.get(link.get_absolute_url()).status_code == 429


def test_replacing_the_link_or_turning_it_off_stops_its_screens(posted, client):
    party = Party().deal(*HANDS)
    old = link_of(party)
    old_screen = switch_on(old)
    assert link_of(party) == old
    for _tap in range(2):
        links.make(party.id, party.host, "en", replacing=str(old.pk))
    new = links.of_room(party.id)
    new_screen = switch_on(new)
    party.move("0 QH")

    assert new.pk == old.pk + 1
    assert posted[old.pk][-1] == STOP
    assert "Queen of Hearts" in json.dumps(posted[new.pk])
    assert "Queen of Hearts" not in json.dumps(posted[old.pk])
    assert list(attendance.call_roll([old_screen, new_screen])) == [new_screen.screen_id]
    assert (switch_on(old), attendance.table_for(old_screen)) == (None, None)

    links.turn_off(party.id, party.host)
    assert posted[new.pk][-1] == STOP
    assert {client.get(link.get_absolute_url()).status_code for link in (old, new)} == {404}


def test_it_outlasts_a_change_of_host_but_only_its_maker_is_shown_it():
    party = Party()
    link, path = link_of(party), reverse("room_tv", args=[party.room.code])
    asha, bilal = map(signed_in, party.users[:2])
    assert link.get_absolute_url() in asha.get(path).text
    assert "<button" not in bilal.get(path).text

    hand_over(party, 1)
    membership.leave(party.id, party.host)

    control = bilal.get(path).text
    assert "Replace the link" in control
    assert link.code.lower() not in control.lower()
    assert switch_on(link)


@pytest.mark.parametrize(
    ("how", "ends"),
    [("host", True), ("staff", True), ("suspended", True), ("offline", False), ("other", False)],
)
def test_the_link_ends_when_its_maker_must_stay_out(how, ends):
    party = Party()
    link, maker = link_of(party), party.member(0)
    hand_over(party, 1)
    if how == "offline":
        party.go_offline(0)
    if how == "staff":
        membership.leave(party.id, party.host)
        Intervention(make_moderator("Meher"), party.id, "Abuse").remove(maker.pk)
    elif how == "suspended":
        sanctions.show_out(party.users[0])
    else:
        hosting.remove(party.id, party.users[1].pk, party.member(2 * (how == "other")).pk)
    assert (switch_on(link) is None) == ends


def test_a_room_has_four_screens_and_a_page_that_reconnects_keeps_its_place(client, wait):
    link = link_of(Party())
    screens = [switch_on(link, f"page{number}") for number in range(MOST_SCREENS)]
    assert switch_on(link) is None
    refusal = client.get(link.get_absolute_url())
    assert "4 screens at once" in refusal.text
    assert refusal["Refresh"] == "10"

    assert switch_on(link, "page0")
    assert screens[0].screen_id not in attendance.call_roll(screens)
    attendance.leave(screens[1])
    assert switch_on(link)

    wait(15)
    attendance.call_roll(screens)
    wait(15)
    assert [bool(switch_on(link)) for _ in range(3)] == [True, True, False]


def test_a_screen_neither_slows_the_bots_nor_keeps_the_room_open(posted, wait, client):
    party = Party("Asha", bots=3).deal(*HANDS, "3H 8C")
    link = link_of(party)
    screen = switch_on(link)
    with changing_table(party.id) as table:
        table.running.players[0].leaving = True
        table.members[0].online = False
        assert pacing.is_unwatched(table)

    party.go_offline(0)
    wait(KINDS["casual"].keeps_the_absent_for.total_seconds() + 1)
    assert attendance.call_roll([screen])
    presence.release_absent_members()

    assert posted[link.pk][-1] == STOP
    assert (attendance.call_roll([screen]), switch_on(link)) == ({}, None)
    page = client.get(link.get_absolute_url())
    assert (page.status_code, "Asha" in page.text) == (410, False)
    assert "This room is closed." in page.text


def test_a_move_costs_nothing_more_unless_a_screen_is_open(posted, monkeypatch):
    draw = Mock(wraps=broadcast.screen_after_change)
    monkeypatch.setattr(broadcast, "screen_after_change", draw)

    def cost(screens, *, closed=False):
        party = Party().deal(*HANDS)
        link = link_of(party) if screens is not None else None
        for screen in [switch_on(link) for _ in range(screens or 0)]:
            if closed:
                attendance.leave(screen)
        attendance.sweep()
        party.move("0 QH")
        draw.reset_mock()
        with CaptureQueriesContext(connection) as queries:
            party.move("1 2H")
        assert ("games_displaylink" in str(queries.captured_queries)) == draw.called
        measured = len(queries), draw.call_count
        party.finish()
        return measured

    plain, drawings = cost(None)
    assert drawings == 0
    assert cost(0) == cost(2, closed=True) == (plain, 0)
    assert cost(1) == cost(4) == (plain + 1, 1)


def test_the_sweep_forgets_the_screens_of_a_process_that_died(wait):
    party = Party()
    switch_on(link_of(party))
    wait(21)
    attendance.sweep()
    assert not Screen.objects.exists()
    assert not party.table.room.has_screens


def test_it_is_told_the_news_and_the_last_trick_before_the_result_but_no_chat(posted):
    party = Party("Asha Bilal Chand Dev", seats=4).deal("QH", "2H", "3H", "KH 4S")
    switch_on(link := link_of(party))
    chat.say(party.id, party.host, "A family secret")
    party.arrive("Esha")
    party.move("0 QH, 1 2H, 2 3H, 3 KH")
    updates = [message["update"] for message in posted[link.pk]]

    versions = [update["version"] for update in updates]
    assert versions == list(range(versions[0], party.table.room.version + 1))
    assert "Esha" in updates[1]["latest"][0]
    assert "King of Hearts" in updates[-1]["html"]["trick"]
    assert "Dev" not in updates[-1]["html"]["result"]
    assert "is the Bhaabi" in updates[-1]["then"]["result"]
    assert not re.search("<button|<a ", updates[-1]["then"]["result"])
    assert "<b>1</b> of 1" in updates[-1]["html"]["tally"]
    assert "secret" not in json.dumps(updates)
    assert "<b>1</b> of 1" in on_screen(party.start())["tally"]


def test_it_follows_the_rooms_direction_and_anybodys_objection_to_the_word():
    party = Party(is_anticlockwise=True).start().finish()
    link_of(party)
    assert "anticlockwise" in on_screen(party)["direction"]
    assert "Bhaabi" in json.dumps(on_screen(party))
    User.objects.filter(pk=party.users[2].pk).update(loser_word="loser")
    assert "Bhaabi" not in json.dumps(on_screen(party))

    party = Party("Dev Esha Farid", loser_word="loser").start().finish()
    assert "Bhaabi" not in Client().get(link_of(party).get_absolute_url()).text


def test_it_speaks_the_language_that_the_host_chose_and_not_the_tvs(client):
    party = Party()
    path, host = link_of(party, "ur").get_absolute_url(), signed_in(party.users[0])
    assert '<html lang="ur" dir="rtl"' in client.get(path, HTTP_ACCEPT_LANGUAGE="pa").text
    choosing = reverse("room_tv_language", args=[party.room.code])
    assert host.post(choosing, {"language": "xx"}).status_code == 409
    assert host.post(choosing, {"language": "hi"}).status_code == 204
    assert 'data-language="hi"' in on_screen(party)["room-name"]
    assert '<html lang="hi"' in host.get(path).text


def test_it_says_who_can_join_and_a_locked_room_gets_no_new_link():
    party = Party()
    link = link_of(party)
    for change, said in [
        ({}, "Scan to join"),
        ({"accounts_only": True}, "For people with accounts"),
        ({"kind_name": "club"}, "For members of the club"),
        ({"is_locked": True}, "locked to newcomers"),
    ]:
        Room.objects.filter(pk=party.id).update(**change)
        assert said in on_screen(party)["welcome"]
    with pytest.raises(ForbiddenError, match="locked"):
        links.make(party.id, party.host, "en", replacing=str(link.pk))
    assert switch_on(link)
