"""Keeps a web process's personal sockets told. One loop reads, so states keep their order."""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from games.live import capacity
from games.news import reading, subjects
from games.news.calls import CALLS
from games.news.reading import Listener
from games.sockets import switchboard
from games.sockets.threads import in_turn
from games.sockets.turns import Behind, Turns

BEAT_SECONDS = 3
# However often things change, they are read no more often than this.
REST_SECONDS = 0.2
_LONGEST_REST_SECONDS = 1
_SOCKETS_AT_ONCE = 500
_SENT_AT_ONCE = 50
# While more than this are on their way to tables, other pages wait to be told.
_A_CROWD = 100
# The pages that hear of one change fetch it at about 50 a second.
_MS_FOR_EACH_PAGE, _LONGEST_SPREAD_MS = 20, 10_000


class Turn(NamedTuple):
    """When a page was last told of a subject that goes by turns, and what concerned it then."""

    concern: Any
    at: float


class Socket(Protocol):
    listener: Listener
    told: dict[str, Any]
    last_turns: dict[str, Turn]
    heard_at: float

    def is_untold_of(self, name: str) -> bool: ...
    def has_not_heard(self, name: str, state: Any) -> bool: ...
    async def tell(self, name: str, state: Any, within_ms: int) -> None: ...
    async def beat(self) -> None: ...
    async def sign_out(self) -> None: ...


class _News(NamedTuple):
    socket: Socket
    name: str
    state: Any
    concern: Any
    is_a_change: bool


LISTENING: set[Socket] = set()
_changed: set[str] = set()
_read_at: dict[str, float] = {}
_turns: dict[str, Turns] = defaultdict(Turns)
_crowd_is_called_until = 0.0
_woken = asyncio.Event()


def wake() -> None:
    _woken.set()


def _note_change(message: dict[str, Any]) -> None:
    _changed.update(message["names"])
    wake()


async def open_up() -> None:
    await switchboard.listen(subjects.GROUP, _note_change)


async def beat() -> None:
    for number, socket in enumerate(list(LISTENING), 1):
        await socket.beat()
        await _let_moves_in(number)


async def _let_moves_in(sent: int) -> None:
    if sent % _SENT_AT_ONCE == 0:
        await asyncio.sleep(0.01)


async def tell_what_is_new() -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(_woken.wait(), 1 - REST_SECONDS)
    _woken.clear()
    started = time.monotonic()
    await _read_and_tell()
    # A large event may change many times a second, and most of the process is kept for games.
    await asyncio.sleep(min(3 * (time.monotonic() - started), _LONGEST_REST_SECONDS))


async def _read_and_tell() -> None:
    global _crowd_is_called_until
    news = await _read()
    called = sum(each.name == CALLS.name and each.is_a_change for each in news)
    if called > _A_CROWD:
        _crowd_is_called_until = time.monotonic() + 2 * _spread_ms(called) / 1000
    news = _whose_turn_it_is(news)
    crowds = Counter(each.name for each in news)
    for number, (socket, name, state, concern, _is_a_change) in enumerate(news, 1):
        spread = _spread_ms(crowds[name])
        if concern is not None:
            socket.last_turns[name] = Turn(concern, time.monotonic())
            spread = max(spread, 1000 * BEAT_SECONDS * _has_a_queue(name))
        await socket.tell(name, state, spread)
        await _let_moves_in(number)


def _spread_ms(pages: int) -> int:
    return min((pages - 1) * _MS_FOR_EACH_PAGE, _LONGEST_SPREAD_MS)


async def _read() -> list[_News]:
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
                state, concern = found.states[wish], found.concerns.get(wish)
                news.append(_News(socket, name, state, concern, not socket.is_untold_of(name)))
    return news


def _whose_turn_it_is(news: list[_News]) -> list[_News]:
    """The rest are still behind at the next reading."""
    now, chosen = time.monotonic(), []
    queues: dict[str, list[Behind[_News]]] = defaultdict(list)
    for each in news:
        if each.concern is not None and (last := each.socket.last_turns.get(each.name)):
            queues[each.name].append(Behind(each, each.concern != last.concern, last.at))
        else:
            chosen.append(each)
    is_busy = now < _crowd_is_called_until or capacity.is_full()
    for name, behind in queues.items():
        chosen += _turns[name].choose(behind, now, is_busy=is_busy)
    for name in _turns.keys() - queues.keys():
        if _turns[name].is_rested(now - BEAT_SECONDS):
            del _turns[name]
    return chosen


def _has_a_queue(name: str) -> bool:
    return name in _turns and _turns[name].has_a_queue


def _take_what_is_due() -> dict[Socket, list[str]]:
    """What is newly followed, what is said to have changed, and what has not been read lately."""
    now = time.monotonic()
    stale = {
        name
        for name, subject in subjects.OFFERED.items()
        if now - _read_at.get(name, 0) >= subject.seconds - REST_SECONDS
    }
    _read_at.update(dict.fromkeys(stale, now))
    # Pages that are waiting their turn would not be told any sooner.
    stale |= {name for name in _changed if not _has_a_queue(name)}
    due: dict[Socket, list[str]] = defaultdict(list)
    for socket in LISTENING:
        for name in socket.told:
            if _of(name) in stale or name in stale or socket.is_untold_of(name):
                due[socket].append(name)
    _changed.clear()
    return due


def _of(name: str) -> str:
    return name.partition(":")[0]
