"""Keeps a web process's personal sockets told. One loop reads, so states keep their order."""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, Protocol

from games.news import reading, subjects
from games.news.reading import Listener
from games.sockets import switchboard
from games.sockets.threads import in_turn

BEAT_SECONDS = 3
# However often things change, they are read no more often than this.
REST_SECONDS = 0.2
_LONGEST_REST_SECONDS = 1
_SOCKETS_AT_ONCE = 500
# The pages that hear of one change fetch it at about 50 a second.
_MS_FOR_EACH_PAGE, _LONGEST_SPREAD_MS = 20, 10_000


class Socket(Protocol):
    listener: Listener
    told: dict[str, Any]
    heard_at: float

    def is_untold_of(self, name: str) -> bool: ...
    def has_not_heard(self, name: str, state: Any) -> bool: ...
    async def tell(self, name: str, state: Any, within_ms: int) -> None: ...
    async def beat(self) -> None: ...
    async def sign_out(self) -> None: ...


LISTENING: set[Socket] = set()
_changed: set[str] = set()
_read_at: dict[str, float] = {}
_woken = asyncio.Event()


def wake() -> None:
    _woken.set()


def _note_change(message: dict[str, Any]) -> None:
    _changed.update(message["names"])
    wake()


async def open_up() -> None:
    await switchboard.listen(subjects.GROUP, _note_change)


async def beat() -> None:
    for socket in list(LISTENING):
        await socket.beat()


async def tell_what_is_new() -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(_woken.wait(), 1 - REST_SECONDS)
    _woken.clear()
    started = time.monotonic()
    await _read_and_tell()
    # A large event may change many times a second, and most of the process is kept for games.
    await asyncio.sleep(min(3 * (time.monotonic() - started), _LONGEST_REST_SECONDS))


async def _read_and_tell() -> None:
    last_read_at = dict(_read_at)
    due = _take_what_is_due()
    sockets, news = list(due), []
    for first in range(0, len(sockets), _SOCKETS_AT_ONCE):
        asked = [(s, name) for s in sockets[first : first + _SOCKETS_AT_ONCE] for name in due[s]]
        awake = {
            (s.listener, name) for s, name in asked if s.heard_at > last_read_at.get(_of(name), 0)
        }
        found = await in_turn(reading.read, {(s.listener, name) for s, name in asked}, awake)
        for socket, name in asked:
            wish = socket.listener, name
            if socket.listener in found.lapsed:
                await socket.sign_out()
            elif wish in found.states and socket.has_not_heard(name, found.states[wish]):
                news.append((socket, name, found.states[wish]))
    crowds = Counter(name for _socket, name, _state in news)
    for socket, name, state in news:
        spread = min((crowds[name] - 1) * _MS_FOR_EACH_PAGE, _LONGEST_SPREAD_MS)
        await socket.tell(name, state, spread)


def _take_what_is_due() -> dict[Socket, list[str]]:
    """What is newly followed, what is said to have changed, and what has not been read lately."""
    now = time.monotonic()
    stale = {
        name
        for name, subject in subjects.OFFERED.items()
        if now - _read_at.get(name, 0) >= subject.seconds - REST_SECONDS or name in _changed
    }
    _read_at.update(dict.fromkeys(stale, now))
    due: dict[Socket, list[str]] = defaultdict(list)
    for socket in LISTENING:
        for name in socket.told:
            if _of(name) in stale or name in _changed or socket.is_untold_of(name):
                due[socket].append(name)
    _changed.clear()
    return due


def _of(name: str) -> str:
    return name.partition(":")[0]
