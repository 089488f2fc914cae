"""Times a message to this process itself, through Redis, as a bot's move comes to its seats.

Messages go out and come in one at a time, so they fall behind a busy loop before any move does.
"""

import asyncio
import uuid
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from accounts.caches import is_redis_down
from games.live import capacity
from games.sockets import lanes, switchboard

_GROUP = f"echo.{uuid.uuid4().hex}"
_LOST_AFTER_SECONDS = 1
_awaited: dict[str, asyncio.Event] = {}


async def listen() -> None:
    await switchboard.listen(_GROUP, _hear)


def _hear(message: dict[str, Any]) -> None:
    if heard := _awaited.get(message["mark"]):
        heard.set()


async def sound() -> None:
    """Only while there are both moves, and pages that could give way to them."""
    if is_redis_down() or not (capacity.has_moves() and lanes.could_give_way()):
        return
    layer: Any = get_channel_layer()
    _awaited.clear()
    heard = _awaited[mark := uuid.uuid4().hex] = asyncio.Event()
    with capacity.timing_an_echo(), suppress(RedisError, TimeoutError):
        await layer.group_send(_GROUP, {"type": "echo", "group": _GROUP, "mark": mark})
        await asyncio.wait_for(heard.wait(), _LOST_AFTER_SECONDS)
