"""Gets work from any thread of any process onto an event loop or into a Celery task."""

import asyncio
import logging
import threading
import time
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from celery import current_app
from django.conf import settings
from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()
_stopping = threading.Event()
# The event loop keeps only weak references to its tasks.
_under_way: set[asyncio.Task[None]] = set()
# As in production, one pool for each queue, so that slow bots cannot make a timer late.
_pools: dict[str, "_Pool"] = {}
_MOST_WAITING = 5000
# A sweep has asked again by then.
_STALE_SECONDS = 10


class Backlog(NamedTuple):
    length: int
    # How long the oldest task has waited.
    lag_seconds: float


class _Pool:
    """A task that is asked for again while it waits runs once, so few wait even if it is stuck."""

    def __init__(self, queue: str) -> None:
        self._threads = ThreadPoolExecutor(2, thread_name_prefix=queue)
        self._lock = threading.Lock()
        self._waiting: dict[tuple[object, ...], tuple[Future[None], float]] = {}

    def submit(self, name: str, args: tuple[object, ...]) -> Future[None]:
        with self._lock:
            if waiting := self._waiting.get((name, args)):
                return waiting[0]
            if len(self._waiting) >= _MOST_WAITING:
                dropped: Future[None] = Future()
                dropped.set_result(None)
                return dropped
            future = self._threads.submit(self._start, name, args)
            self._waiting[name, args] = future, time.monotonic()
            return future

    def backlog(self) -> Backlog:
        with self._lock:
            oldest = next(iter(self._waiting.values()), None)
            return Backlog(len(self._waiting), time.monotonic() - oldest[1] if oldest else 0.0)

    def _start(self, name: str, args: tuple[object, ...]) -> None:
        with self._lock:
            _future, asked_at = self._waiting.pop((name, args))
        # While Redis hangs, each takes seconds to fail.
        if settings.EMBEDDED or time.monotonic() - asked_at < _STALE_SECONDS:
            _hand_over(name, args)


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """The in-memory layer wakes a socket promptly only from the server's own loop."""
    global _loop
    _loop = loop


def stop() -> None:
    """Start nothing more. Whatever is dropped here, a sweep finds again."""
    _stopping.set()


def is_stopping() -> bool:
    return _stopping.is_set()


def _event_loop() -> asyncio.AbstractEventLoop:
    # A worker keeps one loop, and so one Redis connection, for its whole life.
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="broadcast", daemon=True).start()
        return _loop


def run_on_loop(work: Coroutine[Any, Any, None]) -> None:
    _event_loop().call_soon_threadsafe(_begin, work)


def _begin(work: Coroutine[Any, Any, None]) -> None:
    _under_way.add(task := asyncio.create_task(_logging_failure(work)))
    task.add_done_callback(_under_way.discard)


async def _logging_failure(work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except Exception:
        logger.exception("Background work failed")


def run_task(name: str, *args: object) -> Future[None]:
    """Queue a Celery task, or in embedded mode run the same function in a thread."""
    queue = queue_of(name)
    with _loop_lock:
        if queue not in _pools:
            _pools[queue] = _Pool(queue)
    return _pools[queue].submit(name, args)


def queue_of(task_name: str) -> str:
    return str(settings.CELERY_TASK_ROUTES.get(task_name, {"queue": "chores"})["queue"])


def backlog_of(queue: str) -> Backlog:
    return _pools[queue].backlog() if queue in _pools else Backlog(0, 0.0)


def run_task_later(seconds: float, name: str, *args: object) -> None:
    """A nudge that dies with this process. Only for work that a sweep would also find."""
    loop = _event_loop()
    loop.call_soon_threadsafe(loop.call_later, seconds, run_task, name, *args)


def _hand_over(name: str, args: tuple[object, ...]) -> None:
    if _stopping.is_set():
        return
    task = current_app.tasks[name]
    try:
        if settings.EMBEDDED:
            task.apply(args, throw=True)
        else:
            task.apply_async(args, expires=_STALE_SECONDS, retry=False)
    except Exception:
        if not _stopping.is_set():
            logger.exception("Could not run %s", name)
    finally:
        keep_sqlite_open()
        close_old_connections()


def keep_sqlite_open() -> None:
    """A new connection reads the whole schema. One that is idle holds no lock, and no snapshot."""
    if connection.vendor == "sqlite" and not connection.errors_occurred:
        connection.close_at = None
