"""Who is let in, in what order, and how much is left for pages. No test here reads a real clock."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.environment import CONNECTIONS
from config.gate import sorting
from config.gate.admitting import Gate
from games.live import capacity
from games.live.capacity import Pressure
from games.sockets import echo, lanes, switchboard, threads
from games.sockets.lanes import MOST_AHEAD, BusyError, Lane, Rank
from tests.support.routes import views_by_name


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(lanes, "time", clock)
    monkeypatch.setattr(capacity, "_here", Pressure())
    return clock


class Queue:
    def __init__(self, **options):
        self.overflows, self.entered, self.refused, self.tasks = [], [], [], {}
        options = {"working": 1, "most": 3} | options
        self.lane = Lane("test", on_overflow=lambda: self.overflows.append(1), **options)

    async def _stay(self, name, rank, options):
        try:
            async with self.lane.place(rank, **options):
                self.entered.append(name)
                await asyncio.Future()
        except BusyError:
            self.refused.append(name)

    async def come(self, *names, rank=Rank.OTHER, **options):
        for name in names:
            self.tasks[name] = asyncio.create_task(self._stay(name, rank, options))
        await self.settle()

    async def leave(self, name):
        self.tasks[name].cancel()
        with suppress(asyncio.CancelledError):
            await self.tasks[name]
        await self.settle()

    async def settle(self):
        self.lane._move_up()  # As its timer would.
        for _ in range(6):
            await asyncio.sleep(0)


def story(test):
    def run(clock):
        asyncio.run(test(clock))

    return run


@story
async def test_players_go_first_and_then_whoever_came_first(clock):
    queue = Queue()
    await queue.come("first", "reader", "gone", "late reader")
    await queue.come("poster", rank=Rank.UNDER_WAY)
    await queue.come("player", rank=Rank.PLAYING)
    await queue.leave("gone")
    for _ in range(4):
        await queue.leave(queue.entered[-1])
    assert queue.entered == ["first", "player", "poster", "reader", "late reader"]


@story
async def test_a_hall_waits_and_only_a_crowd_is_turned_away(clock):
    queue, room = Queue(), MOST_AHEAD[Rank.OTHER] + 1
    await queue.come(*range(100))
    assert (queue.refused, queue.overflows) == ([], [])
    await queue.come(*range(100, room + 5))
    assert (len(queue.refused), len(queue.overflows)) == (5, 5)
    # Once it has overflowed, it keeps only a short queue, and players still join it.
    for name in range(100, room):
        await queue.leave(name)
    await queue.come("reader")
    await queue.come("player", rank=Rank.PLAYING)
    assert queue.refused[5:] == ["reader"]
    clock.now += capacity.FULL_FOR_SECONDS + 1
    assert queue.lane.has_room_for(Rank.OTHER)


@story
async def test_those_called_to_a_table_pass_a_crowd_that_has_overflowed(clock):
    queue = Queue()
    await queue.come(*range(MOST_AHEAD[Rank.OTHER] + 2))
    assert len(queue.refused) == 1
    called = [f"called {number}" for number in range(MOST_AHEAD[Rank.UNDER_WAY] + 1)]
    await queue.come(*called, rank=Rank.CALLED)
    await queue.come("player", rank=Rank.PLAYING)
    for _ in range(2):
        await queue.leave(queue.entered[-1])
    assert (queue.entered[1:], len(queue.refused)) == (["player", "called 0"], 1)


@story
async def test_slow_work_lets_others_by_but_never_takes_the_players_place(clock):
    queue = Queue()
    await queue.come(*"abcde")
    for _ in range(5):
        clock.now += 1
        await queue.settle()
    await queue.come("player", rank=Rank.PLAYING)
    assert queue.entered == ["a", "b", "c", "player"]
    await queue.come("another", rank=Rank.PLAYING)
    clock.now += 2
    assert queue.lane.longest_wait_of_a_player() == 2  # No clock runs out in that time.


@story
async def test_one_stuck_room_holds_two_places(clock):
    queue = Queue(working=3)
    await queue.come(*range(16), key="STUCK1")
    await queue.come("home")
    assert queue.entered == [0, 1, "home"]


@story
async def test_a_wait_has_its_limit(clock):
    queue = Queue()
    await queue.come("first")
    await queue.come("part", patience=0)
    await queue.tasks["part"]
    assert (queue.refused, queue.overflows, queue.lane.waiting()) == (["part"], [], 0)


@story
async def test_pages_rest_while_moves_are_late_and_players_do_not(clock):
    capacity._here.share = 0.25
    queue = Queue(working=2, gives_way_to_moves=True)
    await queue.come("a", "b")
    clock.now += 0.1
    await queue.leave("a")
    clock.now += 0.29
    await queue.settle()
    assert queue.entered == ["a"]
    clock.now += 0.02
    await queue.settle()
    await queue.come("c")
    await queue.come("player", rank=Rank.PLAYING)
    clock.now += 0.1
    await queue.leave("b")
    assert queue.entered == ["a", "b", "player"]


@pytest.mark.parametrize("has_left", [True, False])
def test_a_request_that_has_begun_is_cancelled_only_by_a_stop(monkeypatch, has_left):
    queue, ends = Queue(), []
    monkeypatch.setattr(sorting, "PAGES", queue.lane)

    async def run():
        heard, begun, may_end = asyncio.Queue(), asyncio.Event(), asyncio.Event()

        async def pages(scope, receive, send):
            begun.set()
            ends.append(await may_end.wait())

        heard.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "POST", "path": "/rooms/new/", "headers": []}
        request = asyncio.create_task(Gate(pages)(scope, heard.get, None))
        await begun.wait()
        if has_left:
            heard.put_nowait({"type": "http.disconnect"})
        for _ in range(2):  # As Daphne does, each second.
            await queue.settle()
            request.cancel()
        await queue.settle()
        assert queue.lane.inside == has_left
        may_end.set()
        await asyncio.wait([request])
        assert (queue.lane.inside, ends) == (0, [True] * has_left)

    asyncio.run(run())


@given(st.lists(st.tuples(st.sampled_from(Rank), st.sampled_from(["", "A"]), st.integers(0, 30))))
def test_no_place_is_overfilled_or_lost(steps):
    async def run():
        queue = Queue(working=2)
        for number, (rank, key, leaver) in enumerate(steps):
            await queue.come(number, rank=rank, key=key)
            lanes.time.now += leaver / 100
            if leaver in queue.tasks:
                await queue.leave(leaver)
            assert queue.lane.inside <= queue.lane.most + 1
        for name in queue.tasks:
            await queue.leave(name)
        assert (queue.lane.inside, queue.lane.waiting()) == (0, 0)

    asyncio.run(run())


def test_there_is_a_connection_for_every_thread_that_may_ask_for_one():
    pools = (threads._SOCKETS, threads._CARDS, threads._ARRIVALS, threads._ROUTINES)
    places = 1 + sum(lane.most for lane in (sorting.PAGES, sorting.DOWNLOADS, sorting.CHECKS))
    of_health_checks = 2
    assert sum(pool._max_workers for pool in pools) + places + of_health_checks <= CONNECTIONS


def test_every_route_with_a_lane_of_its_own_exists():
    assert sorting._LANE_OF_ROUTE.keys() <= views_by_name().keys()


def play(pressure, start, seconds, *, moves_a_tick, each_takes, cpu):
    for tick in range(10 * start, 10 * (start + seconds)):
        for _ in range(moves_a_tick):
            pressure.begin(move := object(), tick / 10 - each_takes)
            pressure.end(move, tick / 10)
        pressure.tick(tick / 10, cpu * tick / 10)
    return min(pressure.share, 1), pressure.full_until > start + seconds


def test_late_moves_take_the_process_from_pages_and_give_it_back():
    pressure = Pressure()
    assert play(pressure, 0, 5, moves_a_tick=5, each_takes=0.02, cpu=1) == (1, False)
    assert play(pressure, 5, 3, moves_a_tick=5, each_takes=0.2, cpu=1) == (0.1, True)
    assert play(pressure, 8, 5, moves_a_tick=5, each_takes=0.02, cpu=1) == (1, False)


def test_a_process_that_is_only_waiting_is_not_full():
    assert play(Pressure(), 0, 5, moves_a_tick=5, each_takes=0.5, cpu=0.1) == (0.1, False)


def test_updates_that_are_slow_to_come_round_count_as_late_moves():
    pressure = Pressure()
    pressure.echo_sent_at = 0
    assert play(pressure, 0, 3, moves_a_tick=2, each_takes=0.02, cpu=1) == (0.1, True)


@story
async def test_an_echo_comes_round_by_the_channel_layer(clock):
    capacity._here.has_moves = True
    queue = Queue(gives_way_to_moves=True)
    await queue.come("page")
    await echo.listen()
    passing_on = asyncio.create_task(switchboard.pass_on_messages())
    await echo.sound()
    (heard,) = echo._awaited.values()
    await asyncio.wait_for(heard.wait(), 30)
    passing_on.cancel()


def test_a_move_that_is_stuck_holds_no_page_back():
    pressure = Pressure()
    pressure.begin(object(), 0)
    assert play(pressure, 0, 1, moves_a_tick=0, each_takes=0, cpu=1) == (1, False)
