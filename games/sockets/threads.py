"""Database work from the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

_P = ParamSpec("_P")
_R = TypeVar("_R")

# Channels' default is one thread for every socket, where one slow query stalls them all.
_POOL = ThreadPoolExecutor(4, thread_name_prefix="sockets")


async def in_thread(work: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_POOL)(*args, **kwargs)
