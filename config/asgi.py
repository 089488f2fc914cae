"""The web process: pages, sockets, and the loops that run beside them."""

import asyncio
import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.embedded import run_beat_schedule  # noqa: E402
from config.gate.admitting import Gate  # noqa: E402
from config.origin import SameOriginOnly  # noqa: E402
from config.pages import Pages  # noqa: E402
from games import waits  # noqa: E402
from games.bots import helper  # noqa: E402
from games.live import background  # noqa: E402
from games.sockets import watch  # noqa: E402
from games.sockets.routing import socket_routes, token_routes  # noqa: E402

_from_pages: Any = SameOriginOnly(CookieMiddleware(URLRouter(socket_routes)))
_sockets = URLRouter([*token_routes, re_path("", _from_pages)])
_router = ProtocolTypeRouter({"http": Gate(Pages()), "websocket": _sockets})
_loops: list[asyncio.Task[None]] = []


def start_loops() -> None:
    """Call on the server's event loop. Daphne sends no lifespan event to do it by."""
    if _loops:
        return
    waits.set_limits(waits.USUAL)
    background.use_loop(asyncio.get_running_loop())
    _loops.append(asyncio.create_task(watch.run()))
    if settings.EMBEDDED:
        helper.PATIENT.borrow_from(helper.QUICK)
        _loops.append(asyncio.create_task(run_beat_schedule()))


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_loops()
    await _router(scope, receive, send)
