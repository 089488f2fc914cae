"""Nobody is dealt into two timed games, or withdrawn for being at the other."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.errors import RefusedError
from games.live.changes import changing_table
from games.models import Player, Ticket
from games.ranked import queue
from games.rooms import membership, presence
from tests.support.events import Evening, someone
from tests.support.races import at_once
from tests.support.tables import Party, signed_in
from tournaments.events import control, progress

pytestmark = pytest.mark.django_db


def live_games_of(name):
    return Player.objects.filter(user=someone(name), game__finished_at=None).count()


def test_a_timed_room_deals_round_someone_who_is_in_another_timed_game():
    Party("Asha Bilal Chand").start()
    with pytest.raises(RefusedError, match="Asha is playing another timed game"):
        Party("Dev Esha Asha").start()
    dealt = Party("Dev Esha Asha Faiz").start().game.players.all()
    assert [player.name for player in dealt] == ["Dev", "Esha", "Faiz"]
    assert Party("Asha Bilal Dev", turn_seconds=0).start().game.players.count() == 3


def test_someone_who_has_left_a_timed_game_is_free():
    first = Party("Asha Bilal Chand Dev").start()
    membership.leave(first.id, someone("Dev").pk)
    assert Party("Dev Esha Faiz").start().game.players.count() == 3


def test_an_event_waits_for_another_game_and_deals_when_it_ends():
    other = Party("P01 Bilal Chand").start()
    evening = Evening(4, venue="online").start().arrive()
    version = evening.event.version
    progress.sweep()
    assert (evening.tables[0].game, evening.event.version) == (None, version)
    other.finish()
    progress.sweep()
    assert evening.tables[0].game.players.count() == 4


@pytest.mark.parametrize("elsewhere", ["playing", "waiting", "just finished"])
def test_someone_kept_by_another_event_misses_one_game_and_stays_in(elsewhere):
    first = Evening(3, venue="online", round_count=1).start()
    first.arrive(but=["P02"] * (elsewhere == "waiting"))
    second = Evening(1, venue="online", games_per_round=2)
    for name in ("Asha", "Bilal", "Chand"):
        second.add(name)
    second.start().arrive(but=["P01"])
    if elsewhere == "just finished":
        first.play_all()
    if elsewhere == "waiting":
        first.do(control.set_paused, paused=True)
    second.wait_out_the_grace()
    assert second.tables[0].game.players.count() == 3
    assert (second.entry("P01").status, second.log()[-1]) == ("in", "kept_away")
    if elsewhere == "playing":
        first.play_all()
    second.play_all().arrive()
    assert second.tables[0].game.players.count() == 4


def test_the_queue_neither_takes_nor_deals_someone_in_an_events_game():
    names = ("P01", "Asha", "Bilal", "Chand")
    for name in names:
        queue.join(someone(name), 30)
    Evening(3, venue="online").start().arrive()
    for name in names:
        queue.confirm(someone(name))
    assert (live_games_of("P01"), live_games_of("Asha"), Ticket.objects.count()) == (1, 0, 3)
    with pytest.raises(RefusedError, match="playing a timed game"):
        queue.join(someone("P01"), 30)


@pytest.mark.django_db(transaction=True)
def test_of_tables_that_deal_together_only_one_gets_the_player():
    evenings = [Evening(3, venue="online").start() for _ in range(2)]
    for evening in evenings:
        with changing_table(evening.tables[0].room_id) as live:
            for member in live.people:
                presence.mark_present(live, member)
    rooms = [Party(f"Host{number} P01", bots=1) for number in range(2)]
    at_once(
        *(room.start for room in rooms),
        *(partial(progress.attend_to, evening.id) for evening in evenings),
    )
    progress.sweep()
    assert live_games_of("P01") == 1
    assert {"no_show", "kept_away"}.isdisjoint(evenings[0].log() + evenings[1].log())


@pytest.mark.parametrize(("hours", "clashes"), [(1, True), (3, False)])
def test_an_entrant_is_warned_of_an_event_at_the_same_time(hours, clashes):
    Evening(1, venue="online")
    later = Evening(0, venue="online", starts_at=timezone.now() + timedelta(hours=hours))
    page = signed_in(someone("P01")).get(later.url).text
    assert ("may be on at the same time" in page) == clashes
