"""Daphne would keep in memory whatever a slow reader has yet to take, however long the answer."""

import tempfile
from typing import IO, Any

from daphne.http_protocol import WebRequest
from django.conf import settings

_PIECE = 2**16
_STALL_SECONDS = 120


class SpoolingRequest(WebRequest):  # type: ignore[misc]
    """The rest of a long answer waits in a nameless file, so whatever made it can finish."""

    _spool: IO[bytes] | None = None
    _stall: Any = None
    _sent = 0
    _is_whole = _is_cut = False

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.finished or self.channel is None or self._is_cut:
            return
        if message.get("more_body") and self.producer is None:
            self.registerProducer(self, streaming=True)
        if self.producer is None:
            super().handle_reply(message)
            return
        self._is_whole = not message.get("more_body")
        if self._stall and not self._spool:
            self._spool = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
        if self._spool:
            self._spool.seek(0, 2)
            self._spool.write(message.get("body", b""))
        else:
            self.write(message.get("body", b""))
        self._pass_on()

    def handle_exception(self, exception: BaseException) -> None:
        """An answer that has begun is cut off, so that no reader can take it for a whole one."""
        if not self._response_started:
            super().handle_exception(exception)
        elif not self._is_whole:
            self._cut()

    def pauseProducing(self) -> None:  # noqa: N802
        if not self._stall:
            self._stall = self.channel.callLater(_STALL_SECONDS, self._cut)

    def resumeProducing(self) -> None:  # noqa: N802
        self._stop_waiting()
        self._pass_on()

    def stopProducing(self) -> None:  # noqa: N802
        self._is_cut = True
        self._let_go()

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self.stopProducing()
        super().connectionLost(reason)

    def _pass_on(self) -> None:
        while self._spool and not self._stall:
            self._spool.seek(self._sent)
            if piece := self._spool.read(_PIECE):
                self._sent += len(piece)
                self.write(piece)
            else:
                self._let_go()
        if self._is_whole and not (self._spool or self._is_cut):
            self._let_go()
            self.unregisterProducer()
            super().handle_reply({"type": "http.response.body"})

    def _cut(self) -> None:
        self.stopProducing()
        if self.channel and not self.finished:
            self.channel.transport.abortConnection()

    def _stop_waiting(self) -> None:
        if self._stall and self._stall.active():
            self._stall.cancel()
        self._stall = None

    def _let_go(self) -> None:
        self._stop_waiting()
        if self._spool:
            self._spool.close()
        self._spool, self._sent = None, 0
