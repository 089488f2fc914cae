"""How long the site waits for PostgreSQL. `config/postgresql/` applies it to each transaction.

Only web processes and workers have limits, so migrations, backups and other commands have none.
"""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db import OperationalError

_LOCK_NOT_AVAILABLE = "55P03"
# A row that could not be locked is hardly waited for again, until it is locked or this has passed.
_REMEMBERED_SECONDS = 10
GLANCE_SECONDS = 0.01


class Limits(NamedTuple):
    """In seconds. `idle` ends a transaction whose process has hung, and so frees its locks."""

    lock: float
    statement: float
    idle: float


USUAL = Limits(lock=5, statement=15, idle=10)
# A worker does one thing at a time, so all its other work waits too.
OF_A_TASK = USUAL._replace(lock=2)
OF_A_LONG_TASK = Limits(lock=5, statement=600, idle=60)

_of_this_process: Limits | None = None
_of_this_task: ContextVar[Limits | None] = ContextVar("of_this_task", default=None)
_longest_lock_wait: ContextVar[float | None] = ContextVar("longest_lock_wait", default=None)
_stuck_at: dict[Hashable, float] = {}


def set_limits(limits: Limits | None) -> None:
    global _of_this_process
    _of_this_process = limits


def set_limits_of_task(limits: Limits) -> None:
    """For this thread, in a process that has any."""
    _of_this_task.set(limits if _of_this_process else None)


def limits_now() -> Limits | None:
    limits, lock = _of_this_task.get() or _of_this_process, _longest_lock_wait.get()
    if limits and lock and lock < limits.lock:
        return Limits(lock, limits.statement, limits.idle)
    return limits


@contextmanager
def for_locks(seconds: float) -> Iterator[None]:
    """Wait at most this long for each lock. It can only shorten a wait."""
    token = _longest_lock_wait.set(min(seconds, _longest_lock_wait.get() or seconds))
    try:
        yield
    finally:
        _longest_lock_wait.reset(token)


@contextmanager
def for_row(row: Hashable, seconds: float = USUAL.lock) -> Iterator[None]:
    """Around the statement that locks it. Callers do not pile up behind one that is stuck."""
    is_stuck = row in _stuck_at and time.monotonic() - _stuck_at[row] < _REMEMBERED_SECONDS
    try:
        with for_locks(GLANCE_SECONDS if is_stuck else seconds):
            yield
    except OperationalError as error:
        if is_held_up(error):
            _stuck_at[row] = time.monotonic()
        raise
    _stuck_at.pop(row, None)


def is_held_up(error: BaseException | None) -> bool:
    """Whether it waited too long for a lock. Its transaction has then changed nothing."""
    cause = error.__cause__ if isinstance(error, OperationalError) else None
    return getattr(cause, "sqlstate", None) == _LOCK_NOT_AVAILABLE
