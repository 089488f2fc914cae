"""Two web processes, of which one hangs; and a room that is stuck."""

import asyncio
import threading
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from games import waits
from games.live import changes, holdups, outages, overdue
from games.live.changes import changing_table
from games.models import Holdup, Pulse
from games.rooms import presence
from games.sockets import cards, passes, room, threads
from tests.support.tables import Party, signed_in

HANDS = ("QH 5C", "2H 6C", "KH 7C")


class Processes:
    def __init__(self, monkeypatch, wait):
        self.monkeypatch, self.wait, self.members = monkeypatch, wait, {"web-a": [], "web-b": []}
        monkeypatch.setattr(overdue.background, "run_task", self._run_task)

    def _run_task(self, name, *arguments):
        if name.endswith("enforce_deadline"):
            overdue.enforce_deadline(*arguments)

    def be(self, name):
        self.monkeypatch.setattr(outages, "_this_process", name)

    def table_on(self, name, people):
        party = Party(people, turn_seconds=15).deal(*HANDS)
        self.members[name] += [member.pk for member in party.table.members]
        self.run(0, *self.members)
        return party

    def run(self, seconds, *running, behind=0):
        """The last of those that run is `behind` by so many seconds."""
        for step in range(seconds // 2 or 1):
            self.wait(2 if seconds else 0)
            for name in running:
                self.be(name)
                outages.mark_here(self.members[name])
                late = timedelta(seconds=min(behind, 2 * step + 2) if name == running[-1] else 0)
                outages.beat(Pulse.Source.WEB, caught_up_to=timezone.now() - late)
            overdue.sweep()
            presence.sweep()


@pytest.fixture
def processes(sent, monkeypatch, wait):
    return Processes(monkeypatch, wait)


@pytest.fixture
def on_a(processes):
    return processes.table_on("web-a", "Asha Bilal Chand")


@pytest.fixture
def on_b(processes, on_a):
    return processes.table_on("web-b", "Dua Ehsan Farah")


def seconds_left(party):
    return (party.game.deadline - timezone.now()).total_seconds()


def test_only_the_players_of_a_process_that_hangs_are_spared(processes, on_a, on_b):
    processes.members["web-a"].remove(on_a.member(2).pk)
    processes.run(20, "web-a")
    assert (on_a.game.seq, on_a.member(2).online) == (1, False)
    assert (on_b.game.seq, [member.online for member in on_b.table.members]) == (0, [True] * 3)
    deadline = on_a.game.deadline
    processes.run(2, "web-a", "web-b")
    assert (seconds_left(on_b), on_a.game.deadline) == (15, deadline)
    processes.run(16, "web-a", "web-b")
    assert on_b.game.seq == 1


def test_a_process_that_is_far_behind_vouches_for_nothing(processes, on_a, on_b):
    processes.run(40, "web-a", "web-b", behind=20)
    assert (on_a.game.seq > 0, on_b.game.seq) == (True, 0)


def test_a_process_that_stays_far_behind_seldom_starts_the_clocks(processes, on_b, monkeypatch):
    starts, start = [], outages._start_afresh
    monkeypatch.setattr(outages, "_start_afresh", lambda name: starts.append(name) or start(name))
    processes.run(50, "web-a", "web-b", behind=50)
    assert (starts, on_b.game.seq) == (["web-b"], 0)


def test_whoever_reaches_another_process_gets_a_whole_turn_there_once(processes, on_a, on_b):
    processes.run(14, "web-a")
    outages.take_on(on_b.table, on_b.member(0))
    assert seconds_left(on_b) == 15
    processes.run(4, "web-a")
    processes.be("web-b")
    outages.take_on(on_b.table, on_b.member(0))
    assert seconds_left(on_b) == 11


def test_a_process_that_has_ended_is_given_up_on(processes, on_a, on_b, monkeypatch):
    monkeypatch.setattr(outages, "GIVEN_UP_AFTER", timedelta(seconds=19))
    processes.run(20, "web-a")
    assert (seconds_left(on_b), outages.known_up_until()) == (15, timezone.now())
    processes.run(16, "web-a")
    assert (on_b.game.seq, on_b.member(1).online) == (1, False)


def test_a_process_that_hangs_while_it_starts_the_clocks_does_it_again(
    processes, on_a, monkeypatch, wait
):
    wait(30)
    with monkeypatch.context() as patch:
        patch.setattr(outages, "_mark_seen", lambda members: wait(30))
        for source in Pulse.Source:
            outages.beat(source)
    overdue.enforce_deadline(on_a.id)
    assert on_a.game.seq == 0


def test_a_room_that_was_stuck_gets_a_whole_turn(processes, on_a, wait):
    processes.run(16, "web-a", "web-b")
    holdups.note(on_a.id)
    for source in ("web-a", "web-b", "sweep"):
        Pulse.objects.filter(source=source).update(at=timezone.now() + timedelta(seconds=2))
    wait(2)
    overdue.enforce_deadline(on_a.id)
    overdue.sweep()
    assert (on_a.game.seq, seconds_left(on_a), Holdup.objects.count()) == (0, 15, 0)


def test_a_turn_that_a_process_began_before_it_hung_starts_afresh(
    processes, on_a, wait, monkeypatch
):
    monkeypatch.setattr(waits, "_of_this_process", waits.OF_A_LONG_TASK)
    with monkeypatch.context() as patch, changing_table(on_a.id):
        patch.setattr(holdups, "_SLOW_SECONDS", -1)
        wait(20)
        Pulse.objects.update(at=timezone.now())
    overdue.enforce_deadline(on_a.id)
    overdue.sweep()
    assert (on_a.game.seq, seconds_left(on_a)) == (0, 15)


def test_one_rooms_messages_take_one_thread_and_hold_back_the_pulse(wait):
    freed = threading.Event()

    async def story():
        slow = [asyncio.create_task(threads.at_table(1, freed.wait, 60)) for _ in range(8)]
        await asyncio.sleep(0)
        asked_by = time.monotonic()
        assert await threads.at_table(2, str, "answered") == "answered"
        assert not any(each.done() for each in slow)
        at_least = timedelta(seconds=time.monotonic() - asked_by)
        assert threads.caught_up_to() <= timezone.now() - at_least
        freed.set()
        await asyncio.gather(*slow)
        assert threads.caught_up_to() == timezone.now()

    asyncio.run(story())


def test_a_card_that_goes_on_to_a_second_queue_holds_the_pulse_from_when_it_came(monkeypatch, wait):
    lags, clock = [], SimpleNamespace(monotonic=lambda: 0)

    async def decline(room_pass, message):
        clock.monotonic = lambda: 2
        return False

    def perform(room_pass, message):
        lags.append(timezone.now() - threads.caught_up_to())

    monkeypatch.setattr(threads, "time", clock)
    monkeypatch.setattr(cards, "is_stored_at_once", decline)
    monkeypatch.setattr(passes, "perform", perform)
    asyncio.run(room.perform(passes.RoomPass(None, 7, 1), {"do": "play"}))
    assert lags == [timedelta(seconds=2)]


def test_a_room_that_stays_stuck_is_given_up_on_and_holds_back_no_pulse(monkeypatch, wait):
    noted, lags, clock = [], [], SimpleNamespace(monotonic=lambda: 0)

    def move():
        clock.monotonic = lambda: 1
        raise OperationalError from LockNotAvailable()

    def is_locked(room_id):
        lags.append(timezone.now() - threads.caught_up_to())
        clock.monotonic = lambda: 60
        return True

    monkeypatch.setattr(threads, "time", clock)
    monkeypatch.setattr(holdups, "note", noted.append)
    monkeypatch.setattr(holdups, "is_locked", is_locked)
    with pytest.raises(threads.StuckRoomError):
        asyncio.run(threads.at_table(7, move))
    assert (noted, lags) == ([7, 7], [timedelta()])


@pytest.mark.parametrize(
    ("path", "headers", "words"),
    [
        ("/leaderboard/", {}, "Every move is safe"),
        ("/leaderboard/", {"HX-Request": "true"}, "Every move is safe"),
        ("/api/v1/leaderboard", {}, '"detail"'),
    ],
)
def test_a_request_that_reaches_a_limit_is_told_so(client, db, path, headers, words):
    def give_up(*arguments):
        raise OperationalError from LockNotAvailable()

    client.raise_request_exception = False
    with connection.execute_wrapper(give_up):
        response = client.get(path, headers=headers)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert words in response.text


def test_a_post_that_reaches_a_limit_is_not_one_for_the_page_to_repeat(sent, monkeypatch):
    def give_up(*arguments, **options):
        raise OperationalError from LockNotAvailable()

    party = Party()
    client = signed_in(party.users[0])
    client.raise_request_exception = False
    monkeypatch.setattr(changes, "_lock", give_up)
    response = client.post(f"/r/{party.room.code}/start/", headers={"HX-Request": "true"})
    assert (response.status_code, response.has_header("Retry-After")) == (409, False)
    assert "See whether that was done" in response["HX-Trigger"]
