"""The channel layer of a full site."""

import asyncio
from typing import Any

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

# By then a roll call has made up for the message.
_LONGEST_WAIT_SECONDS = 5


class _Batching(RedisSingleShardConnection):  # type: ignore[misc]
    """Publishes all that waits in one round trip.

    The stock one takes several turns of the event loop over each message. On a busy loop that is
    a few dozen messages a second, and every table's update queues behind the rest.
    """

    def __init__(self, host: Any, channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        self._waiting: list[tuple[str, bytes, asyncio.Future[None]]] = []
        self._sending: asyncio.Task[None] | None = None

    async def publish(self, channel: str, message: bytes) -> None:
        sent: asyncio.Future[None] = asyncio.Future()
        self._waiting.append((channel, message, sent))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        await sent

    async def _send_all(self) -> None:
        while self._waiting:
            # Whoever has given up waiting has cancelled theirs.
            batch, self._waiting = [each for each in self._waiting if not each[2].done()], []
            failure = await self._failure_to_send([each[:2] for each in batch])
            for sent in (each[2] for each in batch if not each[2].done()):
                sent.set_exception(failure) if failure else sent.set_result(None)

    async def _failure_to_send(self, messages: list[tuple[str, bytes]]) -> Exception | None:
        self._ensure_redis()
        pipeline = self._redis.pipeline(transaction=False)
        for channel, message in messages:
            pipeline.publish(channel, message)
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await pipeline.execute()
        except Exception as error:
            return error
        return None


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The stock one's calls queue for one connection, and so for ever behind a Redis that hangs."""

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Batching):
            layer._shards = [_Batching(shard.host, layer) for shard in layer._shards]
        return layer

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
