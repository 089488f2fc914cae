"""One TV. It only listens, and reads no cookie, so it is the same in anybody's browser."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.db import DatabaseError

from accounts.throttle import ThrottledError
from games.live.broadcast import group_of_screens
from games.rooms.screens import attendance
from games.rooms.screens.attendance import ScreenPass
from games.sockets.base import FLOODING, TRY_AGAIN
from games.sockets.following import NOT_WELCOME, TableConsumer
from games.sockets.threads import beside_sockets, in_turn

_PAGE = re.compile(r"[a-z0-9]{1,20}")
_OPEN: set["ScreenConsumer"] = set()


class ScreenConsumer(TableConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.screen_pass: ScreenPass | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.screen_pass:
                with suppress(DatabaseError):  # It is then counted as lost, a little later.
                    await in_turn(attendance.leave, self.screen_pass)

    @property
    def is_admitted(self) -> bool:
        return self in _OPEN

    def release(self) -> None:
        _OPEN.discard(self)

    async def _arrive(self) -> None:
        scope: Any = self.scope
        query = dict(parse_qsl(scope["query_string"][:300].decode("latin-1")))
        try:
            if _PAGE.fullmatch(page := query.get("page", "")):
                self.screen_pass = await in_turn(attendance.admit, query.get("ticket", ""), page)
        except ThrottledError:
            await self.close(FLOODING)
            return
        if self.screen_pass is None:
            await self.close(NOT_WELCOME)
            return
        _OPEN.add(self)
        await self.listen_to(group_of_screens(self.screen_pass.link_id))
        await self._resend_table()

    async def _resend_table(self) -> None:
        if not (self.screen_pass and self.is_admitted):
            return
        if update := await in_turn(attendance.table_for, self.screen_pass):
            await self._send_update(update)
        else:
            await self._end(NOT_WELCOME)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A screen has nothing to say, so one message is too many."""
        await self._end(FLOODING)

    async def screen_stop(self, event: dict[str, Any]) -> None:
        await self._end(NOT_WELCOME)

    async def answer_roll_call(self, version: int | None) -> None:
        """With no `version` it has lost its place. If its page comes back, it is told why."""
        await (self._end(TRY_AGAIN) if version is None else self.keep_up_with(version))


async def call_roll() -> None:
    if passes := {socket: socket.screen_pass for socket in _OPEN if socket.screen_pass}:
        versions = await beside_sockets(attendance.call_roll, passes.values())
        for socket, screen_pass in passes.items():
            await socket.answer_roll_call(versions.get(screen_pass.screen_id))
