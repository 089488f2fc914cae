"""How much of this process is left for anything but moves, and whether it is full.

Every thread shares one interpreter, so a page that is being drawn slows every move. The share
that is left to pages is halved whenever a move is late, and grows back while none is.
"""

import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from prometheus_client import Counter, Gauge

from accounts.caches import fleeting, is_redis_down, noting_redis_failure

SHED = Counter("getaway_shed", "What this process turned away, as it was full", ["what"])
_SHARE = Gauge("getaway_page_share", "How much of this process pages may use, from 0.1 to 1")

TICK_SECONDS = 0.1
LATE_SECONDS = 0.12
_LATE_ECHO_SECONDS = LATE_SECONDS / 2
FULL_FOR_SECONDS = 2
# Above 1, so that one late move in a quiet hour holds nothing back.
LEAST_SHARE, _MOST_SHARE = 0.1, 2.0
_REGAINED_A_TICK = 0.04
# Moves fill a process when, over so many ticks, it is working hard and many of them are late.
_WINDOW, _FEWEST_LATE, _LATE_PART, _WORKING_HARD = 30, 20, 0.25, 0.4
_SOMEWHERE = "full"


class _Tick(NamedTuple):
    at: float
    cpu: float
    moves: int
    late: int


class Pressure:
    """Used only from the event loop. Any thread may read it."""

    def __init__(self) -> None:
        self.share = _MOST_SHARE
        self.full_until = 0.0
        self._not_yet_late: dict[object, float] = {}
        self.echo_sent_at = math.inf
        self.has_moves = False
        self._moves = self._late = 0
        self._ticks: deque[_Tick] = deque(maxlen=_WINDOW)

    def begin(self, move: object, now: float) -> None:
        self._moves += 1
        self._not_yet_late[move] = now

    def end(self, move: object, now: float) -> None:
        self._late += now - self._not_yet_late.pop(move, now) > LATE_SECONDS

    def tick(self, now: float, cpu: float) -> None:
        # Each is counted once, so a room that is stuck does not hold every page back.
        for move, began_at in list(self._not_yet_late.items()):
            if now - began_at > LATE_SECONDS:
                self.end(move, now)
        self._late += now - self.echo_sent_at > _LATE_ECHO_SECONDS
        this = _Tick(now, cpu, self._moves, self._late)
        first, last = (self._ticks[0], self._ticks[-1]) if self._ticks else (this, this)
        self._ticks.append(this)
        moves, late = this.moves - first.moves, this.late - first.late
        self.has_moves = moves > 0
        # A move that the loop has not yet read is late too.
        is_loop_behind = self.has_moves and now - last.at > TICK_SECONDS + LATE_SECONDS
        if this.late > last.late or is_loop_behind:
            self.share = max(self.share / 2, LEAST_SHARE)
        else:
            self.share = min(self.share + _REGAINED_A_TICK, _MOST_SHARE)
        is_working_hard = cpu - first.cpu > _WORKING_HARD * (now - first.at)
        if is_working_hard and min(late, moves) >= max(_FEWEST_LATE, _LATE_PART * moves):
            self.full_until = now + FULL_FOR_SECONDS


_here = Pressure()
_SHARE.set_function(lambda: share_for_pages())


@contextmanager
def timing_a_move() -> Iterator[None]:
    _here.begin(move := object(), time.monotonic())
    try:
        yield
    finally:
        _here.end(move, time.monotonic())


@contextmanager
def timing_an_echo() -> Iterator[None]:
    """For as long as it is late, so is every move."""
    _here.echo_sent_at = time.monotonic()
    try:
        yield
    finally:
        _here.echo_sent_at = math.inf


def has_moves() -> bool:
    return _here.has_moves


async def tick() -> None:
    _here.tick(time.monotonic(), time.process_time())


def share_for_pages() -> float:
    return min(_here.share, 1)


def note_full() -> None:
    _here.full_until = time.monotonic() + FULL_FOR_SECONDS


def is_full() -> bool:
    """Only a web process is ever full."""
    return time.monotonic() < _here.full_until


def tell_the_other_processes() -> None:
    with noting_redis_failure():
        fleeting.set(_SOMEWHERE, True, FULL_FOR_SECONDS)


def is_site_full() -> bool:
    """One full process is enough, as a new game's players could be sent to any."""
    if not (is_full() or is_redis_down()):
        with noting_redis_failure():
            return bool(fleeting.get(_SOMEWHERE))
    return is_full()
