"""Runs functions in a child process, which can load numba and be killed if it is late.

The child is this module, run as a program. It ends when its parent does, or after an idle spell.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

from games.bots.roster import CAN_SEARCH

# A first start compiles the search, which takes a minute on a slow machine.
LONGEST_START = 300
_IDLE_SECONDS = 30 * 60
_ROOT = str(Path(__file__).resolve().parents[2])


class HelperError(Exception):
    """The child was busy, still starting, late or dead, or the function raised."""


class _Reply(NamedTuple):
    value: Any = None
    failure: str = ""


def _read_into(stream: IO[bytes], inbox: "SimpleQueue[Any]") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), stream:
        while True:
            inbox.put(pickle.load(stream))
    inbox.put(None)


def _inbox_for(stream: IO[bytes]) -> "SimpleQueue[Any]":
    # Only a thread can wait on a pipe with a time limit on every system.
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_into, args=(stream, inbox), daemon=True).start()
    return inbox


class Helper:
    def __init__(self, niceness: int = 0, *, searches: bool = True) -> None:
        """One that never `searches` starts at once, as it has nothing to compile."""
        self._niceness, self._searches = niceness, searches
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._is_ready = self._is_closed = False

    def wake(self) -> None:
        """Have it ready for a call that will soon come."""
        if self._lock.acquire(blocking=False):
            try:
                self._start_if_stopped()
            finally:
                self._lock.release()

    def call(self, function: str, *arguments: object, wait: float, limit: float) -> Any:
        """Call `package.module:name`. It may `wait` for its turn, and then has `limit` seconds."""
        give_up_at = time.monotonic() + wait
        if not self._lock.acquire(timeout=wait):
            raise HelperError("it is busy")
        try:
            self._start_if_stopped()
            self._wait_until_ready(max(0, give_up_at - time.monotonic()))
            reply = self._exchange((function, arguments), limit)
        finally:
            self._lock.release()
        if reply.failure:
            raise HelperError(reply.failure)
        return reply.value

    def rest(self) -> None:
        """Free its memory until the next call, unless one is under way."""
        if self._lock.acquire(blocking=False):
            try:
                self.stop()
            finally:
                self._lock.release()

    def close(self) -> None:
        """For good, from any thread. A call under way fails at once."""
        self._is_closed = True
        if process := self.process:
            process.kill()

    def stop(self) -> None:
        if process := self.process:
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin is not None
                process.stdin.close()
        self.process = None

    def _start_if_stopped(self) -> None:
        if self._is_closed:
            raise HelperError("the site is stopping")
        if self.process and self.process.poll() is None:
            return
        self.stop()
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(self._niceness), str(int(self._searches))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=_ROOT,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert self.process.stdout is not None
        self._replies, self._is_ready = _inbox_for(self.process.stdout), False

    def _wait_until_ready(self, seconds: float) -> None:
        try:
            self._is_ready = self._is_ready or bool(self._replies.get(timeout=seconds))
        except Empty:
            raise HelperError("it is still starting") from None
        if not self._is_ready:
            self.stop()
            raise HelperError("it could not start")

    def _exchange(self, request: object, limit: float) -> _Reply:
        assert self.process is not None
        assert self.process.stdin is not None
        with suppress(Empty, OSError):
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            if reply := self._replies.get(timeout=limit):
                return _Reply(*reply)
        self.stop()
        raise HelperError("it was late, or died")


# One for moves that a table is waiting for, and one for reviews and the ladder.
QUICK = Helper()
PATIENT = Helper(niceness=15)
# For picking daily deals, which a new site's first visitor may be waiting for.
PLAIN = Helper(niceness=10, searches=False)


def close_all() -> None:
    QUICK.close()
    PATIENT.close()
    PLAIN.close()


def _serve(niceness: int, *, searches: bool) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests, replies = _inbox_for(sys.stdin.buffer), sys.stdout.buffer
    sys.stdout = sys.stderr
    if CAN_SEARCH and searches:
        import_module("games.bots.search.warming").warm_up()
    reply = _Reply()
    with suppress(Empty, BrokenPipeError):
        while True:
            pickle.dump(tuple(reply), replies)
            replies.flush()
            if (request := requests.get(timeout=_IDLE_SECONDS)) is None:
                break
            module, name = request[0].split(":")
            try:
                reply = _Reply(getattr(import_module(module), name)(*request[1]))
            except Exception as error:
                reply = _Reply(failure=f"{name} raised {error!r}")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _serve(int(sys.argv[1]), searches=sys.argv[2] == "1")
    # The reading thread still holds standard input, which an orderly exit would wait for.
    os._exit(0)
