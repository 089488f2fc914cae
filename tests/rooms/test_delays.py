"""Idle players and pauses."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.errors import ForbiddenError, RefusedError
from games.kinds import KINDS
from games.live import pausing
from games.models import Member, Room
from games.rooms import membership, presence
from tests.live.test_play import HANDS
from tests.support.tables import Party, site_is_up

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]


@pytest.fixture
def untimed(wait):
    party = Party(turn_seconds=0).deal(*HANDS)
    wait((party.game.resumes_at - timezone.now()).total_seconds())
    return party


@pytest.fixture
def timed():
    return Party(turn_seconds=30).deal(*HANDS)


def actions(party, index):
    return party.put_to(index)


def test_an_idle_host_is_nudged_and_then_replaced_each_after_its_wait(untimed, wait):
    party = untimed
    assert party.seen_by(1)["clock"] == {"patience": 20_000}
    wait(19)
    with pytest.raises(RefusedError, match="20 seconds"):
        party.send(1, "nudge")
    wait(100)
    with pytest.raises(RefusedError, match="40 seconds after a nudge"):
        party.send(1, "hand_over")
    party.send(1, "nudge")
    assert "let a bot play for you 40 seconds after their nudge" in actions(party, 0)
    wait(39)
    version = party.table.room.version
    party.send(2, "nudge")
    assert (party.table.room.version, party.seen_by(2)["clock"]) == (version, {"patience": 1000})
    with pytest.raises(RefusedError, match="40 seconds after a nudge"):
        party.send(1, "hand_over")
    wait(1)
    party.send(2, "hand_over")
    party.send(1, "hand_over")
    party.let_the_server_move()
    assert party.game.moves.get().cause == "stand_in"
    assert "take_back" in party.buttons_of(0)


def test_a_nudge_is_forgotten_with_the_move_that_answers_it(untimed, wait):
    wait(20)
    untimed.send(1, "nudge")
    wait(40)
    untimed.move("0 QH")
    with pytest.raises(RefusedError):
        untimed.send(2, "hand_over")
    assert "waiting for you" not in actions(untimed, 1)


def test_only_those_who_are_kept_waiting_can_nudge(untimed, wait):
    untimed.arrive("Dev", only_watching=True)
    wait(20)
    assert ["nudge" in untimed.buttons_of(i) for i in range(4)] == [False, True, True, False]
    for index in (0, 3):
        with pytest.raises(RefusedError, match="nobody for you to nudge"):
            untimed.send(index, "nudge")


def test_nobody_is_nudged_under_a_timer_or_for_the_time_of_a_pause(timed, untimed, wait):
    untimed.send(0, "pause")
    wait(25)
    for party in (timed, untimed):
        with pytest.raises(RefusedError, match="nobody for you to nudge"):
            party.send(1, "nudge")
    untimed.send(0, "resume")
    assert untimed.seen_by(1)["clock"] == {"patience": 20_000}


@pytest.mark.parametrize("kind", ["ranked", "event_table"])
def test_a_game_with_no_host_has_no_nudge_and_no_pause(untimed, wait, kind):
    Room.objects.update(kind_name=kind)
    wait(60)
    assert untimed.buttons_of(1) == []
    for do in ("nudge", "hand_over", "ask_pause", "pause"):
        with pytest.raises(RefusedError):
            untimed.send(1, do)


def test_anyone_asks_for_a_pause_and_only_the_host_grants_and_ends_it(timed, wait):
    party, left = timed, timed.game.deadline - timezone.now()
    party.send(1, "ask_pause")
    assert "Bilal asks for a pause." in actions(party, 0)
    for do in ("pause", "no_pause"):
        with pytest.raises(ForbiddenError):
            party.send(2, do)
    party.send(0, "pause")
    assert "The game is paused." in party.seen_by(1)["html"]["status"]
    assert [party.buttons_of(index) for index in range(2)] == [["resume"], []]
    with pytest.raises(RefusedError, match="paused"):
        party.move("0 QH")
    with pytest.raises(ForbiddenError):
        party.send(1, "resume")
    wait(300)
    party.send(0, "resume")
    assert party.game.deadline - timezone.now() == left
    assert party.buttons_of(1) == ["ask_pause"]


def test_asking_for_a_pause_cannot_be_used_to_pester(timed, sent):
    for _ in range(3):
        timed.send(1, "ask_pause")
        timed.send(0, "no_pause")
    assert sum("chose not to pause" in str(message) for _, message in sent) == 3
    with pytest.raises(RefusedError, match="three times in five minutes"):
        timed.send(1, "ask_pause")


def test_a_request_goes_when_its_maker_withdraws_it_or_leaves(timed):
    timed.send(1, "ask_pause")
    timed.send(1, "no_pause")
    timed.send(2, "ask_pause")
    assert "Chand asks" in actions(timed, 0)
    membership.leave(timed.id, timed.users[2].pk)
    assert "asks" not in actions(timed, 0)


def test_the_pause_of_a_host_who_goes_offline_is_ended_by_the_next_host(timed, wait):
    timed.send(0, "pause")
    timed.go_offline(0)
    wait(91)
    Member.objects.filter(online=True).update(seen_at=timezone.now())
    site_is_up()
    presence.sweep()
    timed.send(1, "resume")
    assert timed.game.deadline


def test_a_forgotten_pause_ends_before_anyone_has_left_the_room(timed, wait):
    timed.send(0, "pause")
    for seconds, is_paused in ((899, True), (1, False)):
        wait(seconds)
        pausing.end_forgotten_pauses()
        assert bool(timed.game.paused_at) is is_paused
    assert timedelta(seconds=900) < KINDS["casual"].keeps_the_absent_for


def test_a_seat_taken_back_in_a_pause_gets_its_turn_afterwards(wait):
    party = Party(turn_seconds=15, on_timeout="stand_in").deal("2H 3H", "6H 7H", "JH QH")
    party.run_out_of_time()
    party.move("1 6H, 2 JH, 2 QH")
    wait(5)
    party.send(0, "pause")
    party.send(0, "take_back")
    assert (party.game.deadline, party.game.wake_at) == (None, None)
    wait(60)
    party.send(0, "resume")
    assert (party.seen_by(0)["clock"]["left"], party.game.wake_at) == (15_000, None)
