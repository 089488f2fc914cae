"""The channel layer of a full site."""

import asyncio
from typing import Any

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

# By then a roll call has made up for the message.
_LONGEST_WAIT_SECONDS = 5


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The stock one's calls queue for one connection, and so for ever behind a Redis that hangs."""

    async def group_add(self, group: str, channel: str) -> None:
        await self._in_time("group_add", group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await self._in_time("group_discard", group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await self._in_time("group_send", group, message)

    async def _in_time(self, method: str, *arguments: object) -> None:
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await getattr(self._get_layer(), method)(*arguments)
        except TimeoutError:
            raise redis.TimeoutError(f"Redis did not answer {method} in time") from None
