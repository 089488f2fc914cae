"""Database work from the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

_P = ParamSpec("_P")
_R = TypeVar("_R")

# Channels' default is one thread for every socket, where one slow query stalls them all.
_SOCKETS = ThreadPoolExecutor(3, thread_name_prefix="sockets")
_ARRIVALS = ThreadPoolExecutor(2, thread_name_prefix="arrivals")
_ROUTINES = ThreadPoolExecutor(2, thread_name_prefix="routines")
# A busy thread keeps its connection. A database cannot restart in less time than this.
_TRUSTED_FOR_SECONDS = 0.25
_this_thread = threading.local()


async def in_thread(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    return await _run_on(_SOCKETS, partial(work, *args, **kwargs))


async def in_turn(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For arriving at a table, which crowds do all at once. No move queues behind it."""
    return await _run_on(_ARRIVALS, partial(work, *args, **kwargs))


async def beside_sockets(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """For a process's own routines, which must not queue behind its players."""
    return await _run_on(_ROUTINES, partial(work, *args, **kwargs))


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
