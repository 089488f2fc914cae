"""The channel layer of a full site."""

import asyncio
import uuid
from collections.abc import Awaitable
from functools import partial
from typing import Any

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from config.layer import batching
from config.layer.audiences import Audiences


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The stock one's calls queue for one connection, and so for ever behind a Redis that hangs.

    A message with the key `may_be_lost` is handed straight to this process's own listeners. If
    that is true, and no other process was listening a moment ago, it goes to Redis only if one
    joins before the next is sent.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._own_mark = uuid.uuid4().hex

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Audiences):
            layer._shards = [Audiences(shard.host, layer) for shard in layer._shards]
        return layer

    async def group_add(self, group: str, channel: str) -> None:
        await _in_time(self._get_layer().group_add(group, channel))

    async def group_discard(self, group: str, channel: str) -> None:
        await _in_time(self._get_layer().group_discard(group, channel))

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        layer = self._get_layer()
        name = layer._get_group_channel_name(group)
        if "may_be_lost" not in message or name not in layer.groups:
            await _in_time(layer.group_send(group, message))
            return
        shard = layer._get_shard(name)
        shard.hand_over(name, message)
        marked = partial(self.serialize, message | {"heard_by": self._own_mark})
        if not message["may_be_lost"]:
            await _in_time(shard.publish(name, marked()))
        elif shard.is_alone_in(name):
            shard.hold_back(name, marked)
        else:
            await _in_time(shard.publish_and_count(name, marked()))

    async def receive(self, channel: str) -> dict[str, Any]:
        while True:
            message: dict[str, Any] = await self._get_layer().receive(channel)
            if message.get("heard_by") != self._own_mark:
                return message

    def deserialize(self, message: bytes | dict[str, Any]) -> Any:
        return message if isinstance(message, dict) else super().deserialize(message)


async def _in_time(call: Awaitable[object]) -> None:
    try:
        async with asyncio.timeout(batching.LONGEST_WAIT_SECONDS):
            await call
    except TimeoutError:
        raise redis.TimeoutError("Redis did not answer in time") from None
