"""Knows the groups to which only this process listens, as nginx makes most rooms'.

Redis counts the processes that hear each message. One that begins to listen, or listens again
after a break, says so with an empty message.
"""

import time
from collections.abc import Callable
from typing import Any

from redis.asyncio.client import PubSub

from config.layer.batching import Batching

_JOINED = b""
# That message too may be lost.
_TRUSTED_FOR_SECONDS = 30


class _WithConfirmations(PubSub):
    async def handle_message(self, response: Any, ignore_subscribe_messages: bool = False) -> Any:
        return await super().handle_message(response)  # type: ignore[no-untyped-call]


class Audiences(Batching):
    _pubsub: PubSub

    def __init__(self, host: Any, channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        self._alone_until: dict[str, float] = {}
        self._subscribed: set[str] = set()
        self._held_back: dict[str, Callable[[], bytes]] = {}

    def is_alone_in(self, group: str) -> bool:
        return time.monotonic() < self._alone_until.get(group, 0)

    def hand_over(self, group: str, message: dict[str, Any]) -> None:
        super()._receive_message({"channel": group, "data": message})

    def hold_back(self, group: str, message: Callable[[], bytes]) -> None:
        """Another process may have joined and read the table, with word of it still on the way."""
        self._held_back[group] = message

    async def publish_and_count(self, group: str, message: bytes) -> None:
        self._held_back.pop(group, None)  # This one's number will show any gap.
        if group in self._subscribed:  # Or the one that hears it would be another.
            self._alone_until[group] = 0
        # If someone joins meanwhile, the count is already out of date.
        if await self.publish(group, message) == 1 and group in self._alone_until:
            self._alone_until[group] = time.monotonic() + _TRUSTED_FOR_SECONDS
        else:
            self._alone_until.pop(group, None)

    def _ensure_redis(self) -> None:
        if self._redis is None:
            super()._ensure_redis()
            self._pubsub = _WithConfirmations(self._pubsub.connection_pool)

    def _receive_message(self, message: dict[str, Any] | None) -> None:
        if message is None or message["channel"] is None:
            return
        if message["type"] == "message" and message["data"] != _JOINED:
            super()._receive_message(message)
            return
        group = message["channel"].decode()
        self._alone_until.pop(group, None)
        self._publish_what_was_held_back(group)
        if message["type"] == "unsubscribe":
            self._subscribed.discard(group)
        elif message["type"] == "subscribe" and group in self.channel_layer.groups:
            self._subscribed.add(group)
            self._publish_unwatched(group, _JOINED)

    def _publish_what_was_held_back(self, group: str) -> None:
        if message := self._held_back.pop(group, None):
            self._publish_unwatched(group, message())

    def _publish_unwatched(self, group: str, message: bytes) -> None:
        self.publish(group, message).add_done_callback(lambda sent: sent.exception())
