"""Refuses sockets opened by other sites' pages."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginOnly(BaseMiddleware):
    """Compares whole origins: Channels' own validator ignores the port."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        if is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            return await super().__call__(scope, receive, send)
        await receive()
        return await send({"type": "websocket.close"})


def is_own_origin(origin: str, host: str) -> bool:
    if settings.PUBLIC_ORIGIN and urlsplit(settings.PUBLIC_ORIGIN).netloc == host:
        return origin == settings.PUBLIC_ORIGIN
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and origin in (f"http://{host}", f"https://{host}", settings.PUBLIC_ORIGIN)
