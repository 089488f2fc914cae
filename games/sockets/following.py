"""A socket that follows a table: it sends each numbered update once, and makes up for a gap."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

import ujson
from django.db import DatabaseError

from accounts import disk
from games.live.updates import Update
from games.sockets.base import TRY_AGAIN, SiteConsumer
from games.sockets.lanes import ARRIVALS, BusyError, Rank

# The page reloads on this code, and the server then shows why it is no longer at the table.
NOT_WELCOME = 4403
# A page gives up on a socket that is silent for eight seconds.
_QUIET_SECONDS = 2
_FULL_DISK_SECONDS = 15
# It takes a quarter of the time that `json` does.
_to_json = partial(ujson.dumps, ensure_ascii=False, escape_forward_slashes=False)


class TableConsumer(SiteConsumer):
    """It holds no game: only a note of what its page was last sent."""

    def __init__(self) -> None:
        super().__init__()
        self._version = self._version_due = -1
        self._is_resending = False
        self._sent_at = 0.0
        self._fragment_hashes: dict[str, int] = {}

    @property
    def is_admitted(self) -> bool:
        """False again once it is released."""
        raise NotImplementedError

    async def _arrive(self) -> None:
        """Listen first and then read the table, so that no update falls between the two."""
        raise NotImplementedError

    async def _resend_table(self) -> None:
        raise NotImplementedError

    async def _rank(self) -> Rank:
        return Rank.OTHER

    def _that_the_disk_is_full(self) -> str:
        return disk.nothing_can_be_saved()

    async def _arrive_in_turn(self) -> None:
        async with ARRIVALS.place(await self._rank()):
            await self._arrive()

    async def connect(self) -> None:
        await self.accept()
        arriving = asyncio.create_task(self._arrive_in_turn())
        try:
            # A page that gave up would only join the queue again, and make it longer.
            while not (await asyncio.wait([arriving], timeout=2 * _QUIET_SECONDS))[0]:
                await self.send('{"wait":true}')
            await arriving
        except BusyError:
            await self.send_away_for_now()
        except DatabaseError as error:
            why = self._that_the_disk_is_full() if disk.explains(error) else ""
            self.release()
            if why:
                await self.send_away_for_now(_FULL_DISK_SECONDS, why=why)
            else:
                await self.close(TRY_AGAIN)
        finally:
            arriving.cancel()

    async def room_update(self, event: dict[str, Any]) -> None:
        update: Update = event["update"]
        if update["version"] == self._version + 1:
            await self._send_update(update)
        elif update["version"] > self._version:
            await self.table_missed(event)

    async def keep_up_with(self, version: int | None) -> None:
        """From a roll call. The layer may lose messages; this makes up for it.

        With no `version`, the table is sent again in any case.
        """
        # A newer update may be on its way, and resending at once would swamp a busy process.
        is_behind, self._version_due = self._version_due > self._version, version or 0
        if (is_behind or version is None) and not self._is_resending:
            self._is_resending = True
            self.deliver({"type": "table.missed"})
        if self._version >= 0 and time.monotonic() - self._sent_at > _QUIET_SECONDS:
            await self._send_json({"beat": self._version})

    async def table_missed(self, event: dict[str, Any]) -> None:
        try:
            with suppress(DatabaseError):  # The next roll call tries again.
                await self._resend_table()
        finally:
            self._is_resending = False

    async def _send_update(self, update: Update) -> None:
        hashes = {key: hash(html) for key, html in update["html"].items()}
        changed = {
            key: html
            for key, html in update["html"].items()
            if self._fragment_hashes.get(key) != hashes[key]
        }
        content = {key: value for key, value in {**update, "html": changed}.items() if value}
        self._version = update["version"]
        self._fragment_hashes |= hashes
        self._fragment_hashes |= {key: hash(html) for key, html in update.get("then", {}).items()}
        await self._send_json(content)

    async def _send_json(self, content: dict[str, Any]) -> None:
        if self.is_admitted:
            self._sent_at = time.monotonic()
            text = _to_json(content).encode(errors="replace").decode()
            # `config/server.py` knows the last key, and any other server would ignore it.
            message: Any = {"type": "websocket.send", "text": text, "directly": True}
            await self.base_send(message)

    async def _end(self, code: int) -> None:
        if self.is_admitted:
            self.release()
            await self.close(code)
