"""What every socket of the site does alike."""

import asyncio
import time
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer


class SiteConsumer(AsyncWebsocketConsumer):
    most_messages_a_second = 30

    def __init__(self) -> None:
        super().__init__()
        self._busy = asyncio.Lock()
        self._second = self._messages_this_second = 0

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method visits Channels' one database thread before every message.
        async with self._busy:
            await getattr(self, get_handler_name(message))(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.release()

    def release(self) -> None:
        """Called however the socket ends. Channels calls `disconnect` only for a clean end."""

    def is_flooding(self) -> bool:
        second = int(time.monotonic())
        if second != self._second:
            self._second, self._messages_this_second = second, 0
        self._messages_this_second += 1
        return self._messages_this_second > self.most_messages_a_second
