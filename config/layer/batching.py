"""Publishes all that waits in one round trip.

The stock connection takes several turns of the event loop over each message. On a busy loop that
is a few dozen messages a second, and every table's update queues behind the rest.
"""

import asyncio
from typing import Any

from channels_redis.pubsub import RedisSingleShardConnection

# By then a roll call has made up for the message.
LONGEST_WAIT_SECONDS = 5


class Batching(RedisSingleShardConnection):  # type: ignore[misc]
    def __init__(self, host: Any, channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        self._waiting: list[tuple[str, bytes, asyncio.Future[int]]] = []
        self._sending: asyncio.Task[None] | None = None

    def publish(self, channel: str, message: bytes) -> asyncio.Future[int]:
        """It ends with the number of processes that heard it."""
        sent: asyncio.Future[int] = asyncio.Future()
        self._waiting.append((channel, message, sent))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        return sent

    async def _send_all(self) -> None:
        while self._waiting:
            # Whoever has given up waiting has cancelled theirs.
            batch, self._waiting = [each for each in self._waiting if not each[2].done()], []
            answers = await self._answers_to([each[:2] for each in batch])
            for (_channel, _message, sent), answer in zip(batch, answers, strict=True):
                if sent.done():
                    continue
                if isinstance(answer, Exception):
                    sent.set_exception(answer)
                else:
                    sent.set_result(answer)

    async def _answers_to(self, messages: list[tuple[str, bytes]]) -> list[int | Exception]:
        self._ensure_redis()
        pipeline = self._redis.pipeline(transaction=False)
        for channel, message in messages:
            pipeline.publish(channel, message)
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                return list(await pipeline.execute())
        except Exception as error:
            return [error] * len(messages)
