"""Stands before Django, which would give each request a thread at once."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

from config import views
from config.gate import busy, sorting
from games.live import capacity
from games.sockets.lanes import BusyError, Lane, rest_after

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_WARNING_SECONDS = 60


class Gate:
    """The server has the whole of a request before this hears of it, so no slow sender is here."""

    def __init__(self, pages: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self._pages = pages
        self._warned_at = -float("inf")

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        try:
            request: HttpRequest = ASGIRequest(scope, io.BytesIO())
        except ValueError:  # Django will say what is wrong with it.
            request = HttpRequest()
        body = await _body_from(receive)
        if body is None:
            return
        if sorting.is_a_probe(request):
            await _reply(views.version(request), send)
            return
        lane = sorting.lane_for(request)
        if request.method == "HEAD" and "X-Knock" in request.headers:
            has_room = lane.has_room_for(await sorting.rank_of(request, lane))
            has_room &= lane.inside < lane.most
            has_room &= not _is_a_game_too_many(request)
            await _reply(busy.come_in() if has_room else busy.answer(request, b""), send)
            return
        visit = _Visit(body, receive)
        try:
            await visit.unless_they_leave(self._let_in(request, lane, visit, scope, send))
        except BusyError:
            self._warn(lane)
            await _reply(busy.answer(request, body), send)

    async def _let_in(
        self, request: HttpRequest, lane: Lane, visit: "_Visit", scope: Any, send: Send
    ) -> None:
        if _is_a_game_too_many(request):
            capacity.SHED.labels("games").inc()
            raise BusyError
        if lane is sorting.FILES:  # With no session to read, it needs no database.
            scope = scope | {"headers": [each for each in scope["headers"] if each[0] != b"cookie"]}
        rank, key = await sorting.rank_of(request, lane), sorting.key_of(request, lane)
        async with lane.place(rank, key=key, patience=sorting.patience_of(request, rank)):
            visit.has_begun = True
            paced = _giving_way(send) if lane is sorting.DOWNLOADS else send
            await self._pages(scope, visit.receive, paced)

    def _warn(self, lane: Lane) -> None:
        if time.monotonic() - self._warned_at >= _WARNING_SECONDS:
            self._warned_at = time.monotonic()
            logger.warning("This process is too busy, and is turning some %s away.", lane.name)


class _Visit:
    """Hears a browser leave while it waits, and afterwards lets Django hear of it."""

    def __init__(self, body: bytes, receive: Receive) -> None:
        self.has_begun = False
        self._unread = [{"type": "http.request", "body": body}]
        self._leaving = asyncio.ensure_future(receive())

    async def receive(self) -> Message:
        return self._unread.pop() if self._unread else await asyncio.shield(self._leaving)

    async def unless_they_leave(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._leaving.add_done_callback(lambda _: self.has_begun or task.cancel())
        try:
            while not task.done():
                await self._wait_for(task)
            task.result()
        finally:
            self._leaving.cancel()

    async def _wait_for(self, task: asyncio.Future[None]) -> None:
        """Daphne cancels a request ten seconds after its browser has left, but no thread stops.

        It would go on with its connection and without its place, so only a stop is passed on.
        """
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            if not self._leaving.done():
                task.cancel()


def _is_a_game_too_many(request: HttpRequest) -> bool:
    return sorting.is_for_a_new_game(request) and capacity.is_full()


async def _body_from(receive: Receive) -> bytes | None:
    pieces = []
    while (message := await receive())["type"] == "http.request":
        pieces.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(pieces)
    return None


def _giving_way(send: Send) -> Send:
    """While moves are late, a download rests after each piece that it has made."""
    since = time.monotonic()

    async def send_and_rest(message: Message) -> None:
        nonlocal since
        rest = rest_after(time.monotonic() - since, capacity.share_for_pages())
        await send(message)
        if rest and message.get("more_body"):
            await asyncio.sleep(rest)
        since = time.monotonic()

    return send_and_rest


async def _reply(response: HttpResponse, send: Send) -> None:
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.encode(), value.encode()) for name, value in [*response.items(), *cookies]]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
