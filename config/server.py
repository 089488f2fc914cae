"""Daphne, with this site's limits."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from games.sockets.messages import MAX_FRAME_BYTES


class SiteServer(Server):  # type: ignore[misc]
    failure: str | None = None

    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        from config.asgi import application, start_loops

        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ping_interval=5,
            ping_timeout=10,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=lambda: twisted_loop.call_soon(start_loops),
        )
        self._on_listening = on_listening

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()
