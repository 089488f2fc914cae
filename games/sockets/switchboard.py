"""One channel for the whole process, from which each message is handed to the sockets it is for.

A channel for each socket costs a subscription, two tasks and a copy of every message, and a
thousand people arriving at once then queue for the layer's one connection.
"""

import asyncio
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

Listener = Callable[[dict[str, Any]], None]

_JOINING_SECONDS = 1
_CHANNEL = f"web.{uuid.uuid4().hex}"
_listeners: dict[str, set[Listener]] = {}
_joined: set[str] = set()
_joining: set[asyncio.Task[None]] = set()


def _layer() -> Any:
    return get_channel_layer()


async def listen(group: str, listener: Listener) -> None:
    _listeners.setdefault(group, set()).add(listener)
    if group not in _joined:
        _joining.add(joining := asyncio.create_task(_try_to_join(group)))
        joining.add_done_callback(_joining.discard)
        await asyncio.wait([joining], timeout=_JOINING_SECONDS)


async def _try_to_join(group: str) -> None:
    with suppress(RedisError):  # Play goes on by the roll call, and `tidy` tries again.
        await _join(group)


def hang_up(group: str, listener: Listener) -> None:
    _listeners[group].discard(listener)
    if not _listeners[group]:
        del _listeners[group]


async def pass_on_messages() -> None:
    while True:
        with suppress(RedisError):
            message = await _layer().receive(_CHANNEL)
            for listener in _listeners.get(message["group"], ()):
                listener(message)


async def tidy() -> None:
    """Join the groups that could not be joined, and leave those that nobody listens to."""
    for group in _listeners.keys() ^ _joined:
        if group in _listeners:
            await _join(group)
        elif group in _joined:
            _joined.discard(group)
            await _layer().group_discard(group, _CHANNEL)


async def _join(group: str) -> None:
    if group not in _joined:
        await _layer().group_add(group, _CHANNEL)
        _joined.add(group)
