"""Daphne, with this site's limits and an orderly stop."""

import asyncio
import gc
import math
import random
import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

if sys.platform != "win32":
    import uvloop

    # Daphne makes its event loop as it is imported.
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import tcp
from twisted.internet.defer import Deferred

from config.connections import CountedChannel, SizedChannel
from games.bots import helper
from games.live import background
from games.sockets.base import TRY_AGAIN
from games.sockets.messages import MAX_FRAME_BYTES

_MOST_UNREAD_MESSAGES = 250
_PING_SECONDS, _PONG_SECONDS = 12, 8
_STOP_SECONDS = 5
# With Twisted's 50, a crowd's connections are dropped, and are tried again a second later.
_BACKLOG = 2048
_CHECKED_A_SECOND = 2000
# A WebSocket frame's first byte, and a second which says that two more give the length.
_WHOLE_TEXT, _LONGER = b"\x81", 126


class _GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue without limit for a client that floods."""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if self.application_queue.qsize() >= _MOST_UNREAD_MESSAGES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] != "websocket.http.response.start":
            super().handle_reply(message)
            return
        # Daphne can refuse a handshake only with 403.
        status = HTTPStatus(message["status"])
        headers = [(name.decode(), value.decode()) for name, value in message["headers"]]
        self.failHandshake(status.phrase, status.value, [*headers, ("Content-Length", "0")])
        self.server.protocol_disconnected(self)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        # Daphne would raise in the moment between the start of a close and its end.
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().serverSend(content, binary)

    def send_directly(self, text: bytes) -> bool:
        """Straight to the kernel, unless it is long or something is waiting to be sent before it.

        The usual way formats a line for a debug log, and waits for another turn of the loop.
        """
        link, size = self.transport, len(text)
        if self.state != self.STATE_OPEN or size >= 2**16 or not isinstance(link, tcp.Server):
            return False
        if link.dataBuffer or link._tempDataBuffer:
            return False
        length = bytes([size]) if size < _LONGER else bytes([_LONGER]) + size.to_bytes(2)
        frame = _WHOLE_TEXT + length + text
        sent = link.writeSomeData(frame)
        if isinstance(sent, int):  # Otherwise the connection is lost, as Twisted is about to find.
            link.write(frame[sent:])  # type: ignore[no-untyped-call]
        return True


class _ScatteredTimer:
    """Autobahn's own rounds to whole seconds, so a crowd's pings would stall every table."""

    def call_later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_event_loop().call_later(seconds * random.uniform(0.9, 1), work)


class SiteServer(Server):  # type: ignore[misc]
    failure: str | None = None

    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        from config.asgi import application, start_loops

        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            ping_interval=math.inf,
            ping_timeout=_PONG_SECONDS,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=self._get_ready,
        )
        self._on_listening = on_listening
        self.start_loops: Callable[[], None] = start_loops
        self._ports: list[Any] = []

    def _get_ready(self) -> None:
        self.http_factory.protocol = CountedChannel if settings.MOST_CONNECTIONS else SizedChannel
        self.ws_factory.protocol = _GuardedSocket
        # Daphne's own pings come in bursts, and spare a client that talks but never reads.
        self.ws_factory.setProtocolOptions(
            autoPingInterval=_PING_SECONDS,
            autoPingRestartOnAnyTraffic=False,
            allowNullOrigin=True,  # As Daphne had it: this call would reset it.
        )
        self.ws_factory._batched_timer = _ScatteredTimer()
        twisted_loop.call_soon(self.start_loops)
        gc.collect()  # Or what migrating left behind would be frozen too.
        # A full collection walks every socket's objects, and stalls all the tables meanwhile.
        gc.freeze()
        # One process by itself has few sockets, and no memory to spare for garbage.
        gc.set_threshold(3000, 10, 2 if settings.EMBEDDED else 50)
        # The event loop must not wait long for its turn behind threads that are drawing pages.
        sys.setswitchinterval(0.001)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not ("directly" in message and protocol.send_directly(message["text"].encode())):
            await super().handle_reply(protocol, message)

    def application_checker(self) -> None:
        self._in_proportion(super().application_checker)

    def timeout_checker(self) -> None:
        self._in_proportion(super().timeout_checker)

    def _in_proportion(self, check: Callable[[], None]) -> None:
        """Each of Daphne's checks walks every connection, and then sets its own next time."""
        twisted_loop.call_later(len(self.connections) // _CHECKED_A_SECOND, check)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        self._on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM or Ctrl+C, and waits for it."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        """Requests and moves under way finish, and sockets are told to come back."""
        background.stop()
        helper.close_all()
        for port in self._ports:
            port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(TRY_AGAIN)
        instances = (details.get("application_instance") for details in self.connections.values())
        if running := [instance for instance in instances if instance]:
            _, late = await asyncio.wait(running, timeout=_STOP_SECONDS)
            for instance in late:
                instance.cancel()
