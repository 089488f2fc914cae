"""Database work from the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import OperationalError, connection
from django.utils import timezone

from games import waits
from games.live import holdups

_P = ParamSpec("_P")
_R = TypeVar("_R")

# Channels' default is one thread for every socket, where one slow query stalls them all.
_SOCKETS = ThreadPoolExecutor(3, thread_name_prefix="sockets")
_CARDS = ThreadPoolExecutor(1, thread_name_prefix="cards")
_ARRIVALS = ThreadPoolExecutor(2, thread_name_prefix="arrivals")
_ROUTINES = ThreadPoolExecutor(2, thread_name_prefix="routines")
# A busy thread keeps its connection. A database cannot restart in less time than this.
_TRUSTED_FOR_SECONDS = 0.25
# A thread waits this long for a lock. The rest of the wait is on the event loop.
_LOCK_SECONDS = 1
_LOOK_AGAIN_SECONDS = 0.25
# It outlasts the transaction of a process that has hung.
PATIENCE_SECONDS = waits.USUAL.idle + 2
_this_thread = threading.local()


class StuckRoomError(OperationalError):
    """Its lock stayed taken, and nothing was changed."""


class _Lane:
    """One room's work for one pool. It goes in single file, and so never fills the pool."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.is_stuck = False


_lanes: WeakValueDictionary[tuple[ThreadPoolExecutor, int], _Lane] = WeakValueDictionary()
# What sockets have asked for and not yet had, oldest first.
_unanswered: dict[object, tuple[float, _Lane | None]] = {}


async def in_thread(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    with _owing():
        return await _run_on(_SOCKETS, partial(work, *args, **kwargs))


async def with_cards(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For ordinary cards, which thus never queue behind a game's ending."""
    return await _run_on(_CARDS, partial(work, *args, **kwargs))


async def at_table(room_id: int, work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For what may take a room's lock. It is tried again if that is stuck."""
    return await _in_lane(_SOCKETS, room_id, partial(work, *args, **kwargs))


async def in_turn(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For arriving at a table, which crowds do all at once. No move queues behind it."""
    return await _run_on(_ARRIVALS, partial(work, *args, **kwargs))


async def at_door(room_id: int, work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """As `in_turn`, for what may take a room's lock."""
    return await _in_lane(_ARRIVALS, room_id, partial(work, *args, **kwargs))


async def beside_sockets(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For a process's own routines, which must not queue behind its players."""
    return await _run_on(_ROUTINES, partial(work, *args, **kwargs))


def caught_up_to() -> datetime:
    """All that sockets asked for before this has been done, but for rooms that are stuck."""
    now = time.monotonic()
    waiting = (at for at, lane in _unanswered.values() if not (lane and lane.is_stuck))
    return timezone.now() - timedelta(seconds=now - next(waiting, now))


def owing_at(room_id: int) -> AbstractContextManager[None]:
    """For a message that may wait in one queue and then in another, and is as old as the first."""
    return _owing(_lane_of(_SOCKETS, room_id))


@contextmanager
def _owing(lane: _Lane | None = None) -> Iterator[None]:
    _unanswered[key := object()] = time.monotonic(), lane
    try:
        yield
    finally:
        del _unanswered[key]


def _lane_of(pool: ThreadPoolExecutor, room_id: int) -> _Lane:
    return _lanes.get((pool, room_id)) or _lanes.setdefault((pool, room_id), _Lane())


async def _in_lane(pool: ThreadPoolExecutor, room_id: int, work: Callable[[], _R]) -> _R:
    lane = _lane_of(pool, room_id)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    with _owing(lane):
        async with lane.turn:
            while True:
                if not (lane.is_stuck and await _run_on(pool, partial(_is_still_locked, room_id))):
                    lane.is_stuck = False
                    try:
                        return await _run_on(pool, partial(_impatiently, room_id, work))
                    except StuckRoomError:
                        lane.is_stuck = True
                if time.monotonic() > give_up_at:
                    raise StuckRoomError
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)


def _impatiently(room_id: int, work: Callable[[], _R]) -> _R:
    try:
        with waits.for_locks(_LOCK_SECONDS):
            return work()
    except OperationalError as error:
        if not waits.is_held_up(error):
            raise
        holdups.note(room_id)
        raise StuckRoomError from error


def _is_still_locked(room_id: int) -> bool:
    if is_locked := holdups.is_locked(room_id):
        holdups.note(room_id)
    return is_locked


async def _run_on(pool: ThreadPoolExecutor, work: Callable[[], _R]) -> _R:
    return await asyncio.get_running_loop().run_in_executor(pool, _with_sound_connection, work)


def _with_sound_connection(work: Callable[[], _R]) -> _R:
    is_stale = time.monotonic() - getattr(_this_thread, "used_at", 0) > _TRUSTED_FOR_SECONDS
    if connection.errors_occurred or (is_stale and connection.vendor != "sqlite"):
        connection.close()  # The pool checks the next one as it hands it over.
    try:
        return work()
    finally:
        _this_thread.used_at = time.monotonic()
