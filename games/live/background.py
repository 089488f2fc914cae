"""Gets work from any thread of any process onto an event loop or into a Celery task."""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import close_old_connections

logger = logging.getLogger(__name__)

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()
_stopping = threading.Event()
# As in production, one pool for each queue, so that slow bots cannot make a timer late.
_pools: dict[str, ThreadPoolExecutor] = {}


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
    asyncio.run_coroutine_threadsafe(_logging_failure(work), _event_loop())


async def _logging_failure(work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except Exception:
        logger.exception("Background work failed")


def run_task(name: str, *args: object) -> Future[None]:
    """Queue a Celery task, or in embedded mode run the same function in a thread."""
    queue = settings.CELERY_TASK_ROUTES.get(name, {"queue": "chores"})["queue"]
    with _loop_lock:
        if queue not in _pools:
            _pools[queue] = ThreadPoolExecutor(2, thread_name_prefix=queue)
    return _pools[queue].submit(_hand_over, name, args)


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
            task.apply_async(args, expires=10, retry=False)
    except Exception:
        if not _stopping.is_set():
            logger.exception("Could not run %s", name)
    finally:
        close_old_connections()
