"""Limits on an HTTP connection. Twisted stores a whole body before Django hears of the request."""

import logging
import time
from typing import Any, ClassVar

from django.conf import settings
from twisted.web.http import HTTPChannel

from config import too_large
from config.spooling import SpoolingRequest

logger = logging.getLogger(__name__)

# A browser reads no answer until it has sent its all, and shows a closed connection as an outage.
_LINGER_SECONDS = 30
_WARNING_SECONDS = 60
_OF_A_BODY = (b"Content-Length", b"Content-Type", b"Transfer-Encoding", b"Expect", b"Upgrade")


class SizedChannel(HTTPChannel):
    """Turns a request whose body is over the limit into one for the page that says so."""

    _is_refused = False

    def connectionMade(self) -> None:  # noqa: N802
        self.requestFactory = SpoolingRequest
        super().connectionMade()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:  # noqa: N802
        # Twisted would parse each form itself, at ten times its size, for nobody.
        self.requests[-1]._parsePOSTFormSubmission = False
        # It would let a visitor choose how every link begins, in parts that others are sent too.
        self.requests[-1].requestHeaders.removeHeader(b"Daphne-Root-Path")
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._is_refused:
            return
        super().rawDataReceived(data)
        if self._transferDecoder and self._has_read_too_much():
            self.allContentReceived()

    def allContentReceived(self) -> None:  # noqa: N802
        if self._has_read_too_much():  # It came in chunks, with no length to go by.
            self._refuse()
            self.requests[-1].content.truncate(0)
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:  # noqa: N802
        if not self._is_refused:
            super().requestDone(request)  # type: ignore[no-untyped-call]
            return
        self.requests.remove(request)
        link: Any = self.transport
        link.loseWriteConnection()
        self._abortingCall = self.callLater(_LINGER_SECONDS, self.forceAbortClient)  # type: ignore[no-untyped-call]

    def _has_read_too_much(self) -> bool:
        body = self.requests[-1].content
        return bool(body and body.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE)

    def _refuse(self) -> None:
        request = self.requests[-1]
        self._is_refused, self.length = True, 0
        self._command, self._path = b"GET", too_large.PATH.encode()  # type: ignore[assignment]
        for name in _OF_A_BODY:
            request.requestHeaders.removeHeader(name)
        request.responseHeaders.setRawHeaders(b"Connection", [b"close"])


class CountedChannel(SizedChannel):
    """For an event loop that would stop, with every game, at one connection too many."""

    # Transports, which outlive their channels when they become sockets.
    _open: ClassVar[set[Any]] = set()
    _warned_at: ClassVar[float] = -_WARNING_SECONDS

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        link: Any = self.transport
        if self._count() < settings.MOST_CONNECTIONS:
            self._open.add(link)
            return
        link.abortConnection()
        if time.monotonic() - self._warned_at >= _WARNING_SECONDS:
            CountedChannel._warned_at = time.monotonic()
            logger.warning(
                "Newcomers are being turned away: this system allows %d connections at once.",
                settings.MOST_CONNECTIONS,
            )

    def checkPersistence(self, request: Any, version: bytes) -> bool:  # noqa: N802
        # Each browser would keep six idle connections, in the place of six players.
        request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
        return False

    def _count(self) -> int:
        self._open.difference_update([link for link in self._open if link.disconnected])
        return len(self._open)
