"""What every socket of the site does alike."""

import asyncio
import json
import logging
import time
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.sockets import switchboard
from games.sockets.lanes import RETRY_SECONDS

logger = logging.getLogger(__name__)

# The server is stopping, or cannot reach its database. Pages and bots reconnect.
TRY_AGAIN = 4503
FLOODING = 4429

# The event loop keeps only weak references to its tasks.
_deliveries: set[asyncio.Task[None]] = set()


class SiteConsumer(AsyncWebsocketConsumer):
    """It hears its group through the `switchboard`, and has no channel of its own."""

    most_messages_a_second: int

    def __init__(self) -> None:
        super().__init__()
        self._busy = asyncio.Lock()
        self._group = ""
        self._second = self._messages_this_second = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop gives each socket a channel, and each message a task of its own.
        # `make bench ARGS=shortcuts` shows what this and `dispatch` save.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(message)
        finally:
            self.release()
            if self._group:
                switchboard.hang_up(self._group, self.deliver)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method visits Channels' one database thread before every message.
        async with self._busy:
            await getattr(self, get_handler_name(message))(message)

    async def listen_to(self, group: str) -> None:
        self._group = group
        await switchboard.listen(group, self.deliver)

    def deliver(self, message: dict[str, Any]) -> None:
        """Dispatch it after those delivered before, without making the caller wait."""
        _deliveries.add(task := asyncio.create_task(self._dispatch_or_log(message)))
        task.add_done_callback(_deliveries.discard)

    async def _dispatch_or_log(self, message: dict[str, Any]) -> None:
        try:
            await self.dispatch(message)
        except Exception:
            logger.exception("A socket could not act on %s", message["type"])

    async def send_away_for_now(self, seconds: int = RETRY_SECONDS, **more: str) -> None:
        """A browser cannot read the status of a handshake, so this is its 503."""
        await self.send(json.dumps({"retry_after": seconds, **more}))
        await self.close(TRY_AGAIN)

    def release(self) -> None:
        """Called however the socket ends."""

    def is_flooding(self) -> bool:
        second = int(time.monotonic())
        if second != self._second:
            self._second, self._messages_this_second = second, 0
        self._messages_this_second += 1
        return self._messages_this_second > self.most_messages_a_second
