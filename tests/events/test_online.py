"""Tables that open by themselves, no-shows, and duplicate's secrecy."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone, translation
from psycopg.errors import LockNotAvailable

from accounts.caches import fleeting
from games.errors import RefusedError
from games.live import outages
from games.models import Game, Pulse
from games.rooms import hosting, membership
from games.sockets.lanes import Rank
from games.sockets.precedence import Person, ranks_among
from tests.ranked.test_profiles import downloaded
from tests.support.events import Evening, someone
from tests.support.news import calls_to
from tests.support.tables import signed_in
from tournaments.events import control, crowds, field, online, progress, results
from tournaments.models import Table

pytestmark = pytest.mark.django_db


def test_a_table_deals_when_everyone_is_there_and_plays_all_its_games():
    evening = Evening(4, venue="online", games_per_round=2, turn_seconds=20).start()
    room = evening.tables[0].room
    assert calls_to(signed_in(someone("P01"))) == [room.get_absolute_url()]
    assert evening.arrive(but=["P04"]).tables[0].game is None
    evening.arrive().play_all()
    progress.sweep()
    evening.play_all()
    assert [game.dealer for game in room.games.order_by("id")] == [3, 0]
    assert (room.turn_seconds, sum(evening.scores().values())) == (20, pytest.approx(40, abs=0.02))
    assert calls_to(signed_in(someone("P01"))) == []
    assert room.games.first().get_absolute_url() in Client().get(evening.url).text


def test_a_rounds_rooms_do_not_take_the_language_of_the_organiser_who_released_it():
    with translation.override("ur"):
        room = Evening(4, venue="online").start().tables[0].room
    assert room.name == room.title
    assert {member.language for member in room.members.all()} == {"en"}


def test_a_no_show_forfeits_and_is_withdrawn():
    evening = Evening(4, venue="online").start().arrive(but=["P04"]).wait_out_the_grace()
    evening.play_all()
    assert (evening.scores()["P04"], evening.entry("P04").status) == (0, "out")
    assert evening.names(evening.draft) == [["P01", "P02", "P03"]]


def test_nobody_is_a_no_show_for_an_outage_or_a_pause():
    evening = Evening(4, venue="online").start()
    evening.do(control.set_paused, paused=True)
    evening.wait_out_the_grace().do(control.set_paused, paused=False)
    progress.sweep()
    evening.event.rounds.get().tables.update(waiting_since="2020-01-01T00:00Z")
    outages.beat(Pulse.Source.WEB, just_started=True)
    progress.sweep()
    assert "no_show" not in evening.log()


def test_nobody_hosts_an_events_table_and_a_visitor_only_watches():
    room = Evening(3, venue="online").start().tables[0].room
    with pytest.raises(RefusedError, match="host"):
        hosting.start_game(room.pk, someone("P01").pk)
    membership.join(room.pk, someone("Fan"))
    assert room.members.get(name="Fan").only_watching


def test_ending_a_stuck_table_stops_its_game_and_scores_it_as_average():
    evening = Evening(4, venue="online").start().arrive()
    evening.do(results.end_table, evening.tables[0].pk)
    assert Game.objects.get().is_aborted
    assert set(evening.scores().values()) == {5}
    assert evening.draft.number == 2
    player = signed_in(someone("P01"))
    for url in (
        evening.tables[0].room.get_absolute_url(),
        Game.objects.get().get_absolute_url(),
        "/players/P01/",
    ):
        assert player.get(url).status_code == 200


def test_an_undone_online_game_is_dealt_again():
    evening = Evening(4, venue="online").start().arrive().play_all()
    table = evening.tables[0]
    evening.do(results.undo, table.pk, 1, table.results.get().pk)
    progress.sweep()
    assert evening.arrive().play_all().tables[0].results.get().game == Game.objects.latest("id")
    assert Game.objects.count() == 2


def test_bots_alone_play_an_event_to_its_end():
    evening = Evening(0, venue="online", format="knockout", break_seconds=20)
    evening.do(field.add_bots, "baseline", 7)
    evening.do(control.start)
    for _ in range(6):
        progress.sweep()
        evening.play_all()
    assert evening.event.status == "finished"
    assert evening.event.entries.filter(final_rank=1).count() == 1


@pytest.fixture
def duplicate():
    return Evening(7, venue="online", is_duplicate=True).start().arrive()


def test_duplicate_deals_every_table_the_same_hands_and_fills_it(duplicate):
    first, second = (table.game for table in duplicate.tables)
    assert first.setup == second.setup
    assert (first.players.count(), second.players.count()) == (4, 4)
    assert "Duplicate needs equal tables, and 1 seat" in duplicate.client.get(duplicate.url).text
    assert set(duplicate.play_all().scores().values()) <= {0, 5, 10}


def test_duplicate_stays_closed_until_every_table_has_finished(duplicate):
    first, second = duplicate.tables
    duplicate.play(first)
    progress.sweep()
    player, replay = first.seats.first().entry.user, first.game.get_absolute_url()
    for client in (signed_in(player), duplicate.client, Client()):
        for path in ("", "frame/", "record.json"):
            assert client.get(replay + path).status_code == 403
        assert replay not in client.get(duplicate.url).text
    for path in ("/games/all.jsonl", "/account/data.json"):
        assert b"hands" not in downloaded(signed_in(player), path)
    assert "got away" not in Client().get(f"{duplicate.url}results.csv").text
    assert replay not in Client().get(f"/players/{player.name}/").text
    page = duplicate.client.get(f"{duplicate.url}tables/{first.pk}/games/1/").text
    assert not re.search(r"\b1st\b", page)
    with pytest.raises(RefusedError, match="entrants may not watch"):
        membership.join(second.room_id, player)
    assert Client().get(second.room.get_absolute_url()).status_code == 403
    membership.join(second.room_id, someone("Fan"))

    duplicate.play_all()
    assert Client().get(replay).status_code == 200


def test_someone_who_watched_a_duplicate_round_cannot_substitute_in_it(duplicate):
    membership.join(duplicate.tables[0].room_id, someone("Fan"))
    duplicate.club.memberships.create(user=someone("Fan"), role="member")
    with pytest.raises(RefusedError, match="has watched"):
        duplicate.do(field.substitute, duplicate.entry("P01").pk, "Fan")


def test_a_stuck_table_holds_up_no_other_and_has_no_no_shows(monkeypatch):
    evening = Evening(8, venue="online").start()
    stuck, lock = evening.tables[0].room_id, online.changing_table

    def lock_unless_stuck(room_id):
        if room_id == stuck:
            raise OperationalError from LockNotAvailable()
        return lock(room_id)

    with monkeypatch.context() as patch:
        patch.setattr(online, "changing_table", lock_unless_stuck)
        evening.wait_out_the_grace()
        progress.sweep()
    progress.sweep()
    assert [table.finished_at is None for table in evening.tables] == [True, False]


def test_a_release_opens_its_rooms_at_once():
    evening = Evening(4, venue="online").start().arrive().play_all()
    evening.do(control.release, evening.draft.pk)
    assert all(table.room for table in evening.tables)


def test_a_large_round_is_dealt_once_its_crowd_has_stopped_coming(settings, monkeypatch):
    clock = SimpleNamespace(now=0, time=lambda: clock.now)
    monkeypatch.setattr(crowds, "time", clock)
    monkeypatch.setattr(crowds, "PEOPLE", 2)
    fleeting.clear()
    evening = Evening(12, venue="online").start()
    Table.objects.update(waiting_since=timezone.now() - timedelta(seconds=20))
    settings.TABLE_PAUSE_FACTOR = 1
    _first, second, third = evening.names(evening.tables[0].round)

    def dealt_after(seconds, *, but):
        clock.now += seconds
        return [table.game is not None for table in evening.arrive(but=but).tables]

    assert dealt_after(1, but=second + third) == [False, False, False]
    assert dealt_after(2, but=third) == [False, False, False]
    assert dealt_after(2, but=third) == [False, False, False]
    assert dealt_after(2, but=third) == [True, True, False]


def test_someone_who_is_called_goes_first_to_their_events_page_until_they_are_at_their_table():
    evening = Evening(4, venue="online").start().arrive(but=["P04"])
    code = evening.tables[0].room.code
    late, there, fan = (signed_in(someone(n)).session.session_key for n in ("P04", "P01", "Fan"))
    asked = [Person(key, place) for key in (late, there, fan) for place in ("", code)]
    called = [Person(late, ""), Person(late, code), Person(there, code)]
    assert ranks_among(asked) == dict.fromkeys(called, Rank.CALLED)
