"""A few places for work that is not a move, and a bounded queue for them. For the event loop."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from enum import IntEnum
from weakref import WeakSet

from games.live import capacity

RETRY_SECONDS = 3


class Rank(IntEnum):
    """Who goes first."""

    PLAYING = 0
    # To an event's or a ranked table, which waits for them. No turn of theirs is running yet.
    CALLED = 1
    # A post, or someone on their way to a room.
    UNDER_WAY = 2
    OTHER = 3


# With so many ahead, a queue overflows.
MOST_AHEAD = {Rank.PLAYING: 5000, Rank.CALLED: 5000, Rank.UNDER_WAY: 500, Rank.OTHER: 200}
# Once it has, a long wait would help nobody, and would outlast the crowd.
_WAIT_WHEN_FULL = {Rank.UNDER_WAY: 4, Rank.OTHER: 1}
# After this, work is taken to be waiting for something, and the next may start beside it.
_LONG_SECONDS = 0.25
_LONGEST_REST_SECONDS = 0.5
MOST_FOR_ONE_KEY = 2


class BusyError(Exception):
    """It was not begun, and may be asked for again after `RETRY_SECONDS`."""


@dataclass(eq=False)
class _Claim:
    rank: Rank
    key: str
    turn: asyncio.Future[bool] = field(default_factory=asyncio.Future)


_LANES: WeakSet["Lane"] = WeakSet()


@dataclass(eq=False)
class Lane:
    name: str
    # How many work at once, and how many there may be counting those that take long.
    working: int
    most: int
    gives_way_to_moves: bool = False
    on_overflow: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        self._queues: dict[Rank, dict[_Claim, float]] = {rank: {} for rank in Rank}
        self._began_at: dict[_Claim, float] = {}
        self._keys: Counter[str] = Counter()
        self._timer: asyncio.TimerHandle | None = None
        self._full_until = dict.fromkeys(Rank, 0.0)
        self._rest_until = self._short_rest_until = self._moved_at = 0.0
        self._seconds_each = 0.05
        _LANES.add(self)

    @property
    def inside(self) -> int:
        return len(self._began_at)

    def waiting(self, up_to: Rank = Rank.OTHER) -> int:
        return sum(len(queue) for rank, queue in self._queues.items() if rank <= up_to)

    def longest_wait_of_a_player(self) -> float:
        """But for one whose own room is what holds them up."""
        now, players = time.monotonic(), self._queues[Rank.PLAYING]
        return now - next((at for claim, at in players.items() if self._may_go(claim)), now)

    def has_room_for(self, rank: Rank) -> bool:
        """In the queue."""
        ahead = self.waiting(rank)
        is_full = time.monotonic() < self._full_until[rank]
        is_too_long = is_full and ahead * self._seconds_each > _WAIT_WHEN_FULL.get(rank, math.inf)
        return ahead < MOST_AHEAD[rank] and not is_too_long

    @asynccontextmanager
    async def place(
        self, rank: Rank = Rank.OTHER, *, key: str = "", patience: float | None = None
    ) -> AsyncIterator[None]:
        """Those with one `key` may all be stuck on one thing, so they get few of the places."""
        if not self.has_room_for(rank):
            self._overflow(rank)
            raise self._refusal()
        if not self.waiting():
            self._moved_at = time.monotonic()
        claim = _Claim(rank, key)
        self._queues[rank][claim] = time.monotonic()
        try:
            self._move_up()
            if not claim.turn.done():
                await asyncio.wait([claim.turn], timeout=patience)
            if not claim.turn.done():
                if (patience or 0) > _WAIT_WHEN_FULL[Rank.UNDER_WAY] and self._may_go(claim):
                    self._overflow(rank)
                raise self._refusal()
            yield
        finally:
            self._leave(claim)

    def _overflow(self, rank: Rank) -> None:
        """Those who go first keep their long queue, as when an event calls its tables."""
        until = time.monotonic() + capacity.FULL_FOR_SECONDS
        self._full_until |= {each: until for each in Rank if each >= rank}
        self.on_overflow()

    def _refusal(self) -> BusyError:
        capacity.SHED.labels(self.name).inc()
        return BusyError()

    def _share(self) -> float:
        return capacity.share_for_pages() if self.gives_way_to_moves else 1

    def _leave(self, claim: _Claim) -> None:
        self._queues[claim.rank].pop(claim, None)
        if claim not in self._began_at:
            return
        now = time.monotonic()
        took = now - self._began_at.pop(claim)
        self._keys -= Counter([claim.key])
        # With nobody waiting, there is time to spare already.
        self._rest_until = now + rest_after(took, self._share()) if self.waiting() else 0
        self._short_rest_until = min(self._rest_until, now + took)
        self._move_up()

    def _move_up(self) -> None:
        if self._timer:
            self._timer.cancel()
        while claim := self._next():
            now = time.monotonic()
            if (due_at := self._free_at(claim.rank)) > now:
                if due_at < math.inf:
                    self._timer = asyncio.get_running_loop().call_later(due_at - now, self._move_up)
                return
            self._seconds_each += (now - self._moved_at - self._seconds_each) / 10
            self._moved_at = self._began_at[claim] = now
            self._keys[claim.key] += 1
            del self._queues[claim.rank][claim]
            claim.turn.set_result(True)

    def _next(self) -> _Claim | None:
        in_order = (claim for queue in self._queues.values() for claim in queue)
        return next(filter(self._may_go, in_order), None)

    def _may_go(self, claim: _Claim) -> bool:
        return not claim.key or self._keys[claim.key] < MOST_FOR_ONE_KEY

    def _free_at(self, rank: Rank) -> float:
        is_playing, share = rank is Rank.PLAYING, self._share()
        # One place more than `most` is kept for players.
        if self.inside >= self.most + is_playing:
            return math.inf
        working = self.working if share == 1 else 1
        starts = list(self._began_at.values())
        long_at = starts[-working] + _LONG_SECONDS / share if len(starts) >= working else 0
        # Three people may be waiting for one who is called, so those keep half of the time.
        rests = {Rank.PLAYING: 0, Rank.CALLED: self._short_rest_until}
        return max(long_at, rests.get(rank, self._rest_until))


def longest_wait_of_a_player() -> timedelta:
    return timedelta(seconds=max(lane.longest_wait_of_a_player() for lane in _LANES))


def could_give_way() -> bool:
    return any(lane.gives_way_to_moves and (lane.inside or lane.waiting()) for lane in _LANES)


def rest_after(seconds: float, share: float) -> float:
    return min(seconds * (1 / share - 1), _LONGEST_REST_SECONDS)


# For a socket that says nothing while it waits. Daphne gives a handshake five seconds.
SILENT_SECONDS = 3
# Sockets that are opening. Their work is done by `threads.in_turn`, which knows no ranks.
ARRIVALS = Lane("sockets", working=16, most=200, gives_way_to_moves=True)
# Personal sockets. Most of their cost is the handshake, which one that is refused pays again.
LISTENERS = Lane("sockets", working=4, most=16)
