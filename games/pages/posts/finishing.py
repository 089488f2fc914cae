"""Django cancels a request whose browser has gone, as it has after the first of two taps."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

_Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


@async_only_middleware
def finish_posts(get_response: _Handler) -> _Handler:
    """Lets a post run to its end, so that its session and its answer are stored."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return await get_response(request)
        work = asyncio.ensure_future(get_response(request))
        try:
            return await asyncio.shield(work)
        finally:
            while not work.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.shield(work)

    return middleware
