"""Django's ASGI handler, with each request done in one visit to one lasting thread.

Django's own starts a thread for each request, and crosses to it and back a dozen times.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest
from django.urls import ResolverMatch

from config import too_large
from games.live.background import keep_sqlite_open

_Result = TypeVar("_Result")
# One is started only when all are busy, and the gate lets in fewer requests than this.
_threads = ThreadPoolExecutor(32, thread_name_prefix="pages")


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A request runs to its end though its browser has gone, as after the first of two taps."""
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await _in_a_thread(self._answer, scope, body)
            if response.streaming:
                await self._stream(response, scope, receive, send)
            else:
                await self.send_response(response, send)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        if request.path != too_large.PATH:
            return super().resolve_request(request)
        request.resolver_match = ResolverMatch(too_large.page, (), {})
        return request.resolver_match

    def _answer(self, scope: Any, body: IO[bytes]) -> Any:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        try:
            response: Any = self.get_response(request) if request else refusal
        except BaseException:
            close_old_connections()  # This thread may not be used again for a long time.
            raise
        keep_sqlite_open()
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: Any, scope: Any, receive: Any, send: Any) -> None:
        """Each piece is made in a thread, which keeps no connection from one to the next."""
        pieces, leaving = iter(response), asyncio.ensure_future(receive())

        async def one_at_a_time() -> Any:
            while scope["method"] != "HEAD" and not leaving.done():
                if (piece := await _in_a_thread(_next_of, pieces)) is None:
                    return
                yield piece

        response.streaming_content = one_at_a_time()
        try:
            await self.send_response(response, send)
        finally:
            leaving.cancel()
            await _in_a_thread(response.close)


async def _in_a_thread(work: Callable[..., _Result], *arguments: Any) -> _Result:
    return await sync_to_async(work, thread_sensitive=False, executor=_threads)(*arguments)


def _next_of(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        keep_sqlite_open()
        close_old_connections()
