"""Runs functions in a child process, which can load numba and be killed if it is late.

The child is this module, run as a program. It ends when its parent does, or after an idle spell.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

from games.bots.roster import CAN_SEARCH
from games.bots.search import keeping

# A first start compiles the search, which takes a minute on a slow machine.
LONGEST_START = 300
_WORTH_WAITING_SECONDS = 120
_REST_AFTER_FAILING_SECONDS = 10
_IDLE_SECONDS = 30 * 60
# Tables may be waiting for a child that has hung over a borrower's call.
_LONGEST_LOAN_SECONDS = 60
# After this a borrower queues with the tables, or busy ones would keep it out for good.
_LONGEST_YIELD_SECONDS = 10
_LOOK_AGAIN_SECONDS = 0.02
_ROOT = str(Path(__file__).resolve().parents[2])

# Each is called every second by a thread that waits for a child, to show that it has not hung.
while_waiting: list[Callable[[], None]] = []


class HelperError(Exception):
    """The child was busy or could not start, or the function raised."""


class StartingError(HelperError):
    """It should soon be ready, in this process or in the one that replaces it."""


class InterruptedCallError(HelperError):
    """The child was late or died. The next call gets a new one."""


class _Reply(NamedTuple):
    value: Any = None
    failure: str = ""


def _read_into(stream: IO[bytes], inbox: "SimpleQueue[Any]") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), stream:
        while True:
            inbox.put(pickle.load(stream))
    inbox.put(None)


def _write_to(stream: IO[bytes], request: bytes) -> None:
    with suppress(OSError, ValueError):  # The child has been stopped.
        stream.write(request)
        stream.flush()


def _inbox_for(stream: IO[bytes]) -> "SimpleQueue[Any]":
    # Only a thread can wait on a pipe with a time limit on every system.
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_into, args=(stream, inbox), daemon=True).start()
    return inbox


def _slices_of(seconds: float) -> Iterator[float]:
    give_up_at = time.monotonic() + seconds
    while True:
        for show_life in while_waiting:
            show_life()
        yield min(1.0, max(0.0, give_up_at - time.monotonic()))
        if time.monotonic() >= give_up_at:
            return


class Helper:
    def __init__(self, niceness: int = 0, *, searches: bool = True) -> None:
        """One that never `searches` starts at once, as it has nothing to compile."""
        self._niceness, self._searches = niceness, searches
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._is_ready = self._is_closed = False
        # When this child was started, and the first of those that have yet to get ready.
        self._started_at = 0.0
        self._trying_since: float | None = None
        self._lender: Helper | None = None
        self._own_calls: set[object] = set()
        self._is_lent = False

    def borrow_from(self, lender: "Helper") -> None:
        """Use its child between its own calls, which saves the memory of a second."""
        self._lender = lender

    @property
    def is_running(self) -> bool:
        process = self.process
        return process is not None and process.poll() is None

    def wake(self) -> None:
        """Have it ready for a call that will soon come."""
        if self._lock.acquire(blocking=False):
            try:
                with suppress(HelperError):
                    self._start_if_stopped()
            finally:
                self._lock.release()

    def call(
        self, function: str, *arguments: object, wait: float, limit: float, busy: float = 0
    ) -> Any:
        """Call `package.module:name`, which has `limit` seconds once it has begun.

        It may `wait` for the child to be ready, and for `busy` seconds more if another call has it.
        """
        give_up_at = time.monotonic() + wait
        turn = self._lender._lent_turn(wait + busy) if self._lender else self._turn(wait + busy)
        with turn as child:
            child._start_if_stopped()
            child._wait_until_ready(max(0, give_up_at - time.monotonic()))
            limit = min(limit, _LONGEST_LOAN_SECONDS) if self._lender else limit
            reply = child._exchange((function, arguments), limit)
        if reply.failure:
            raise HelperError(reply.failure)
        return reply.value

    @contextmanager
    def _turn(self, patience: float) -> Iterator["Helper"]:
        self._own_calls.add(call := object())
        try:
            if not any(self._lock.acquire(timeout=seconds) for seconds in _slices_of(patience)):
                raise StartingError("it is lent") if self._is_lent else HelperError("it is busy")
            try:
                yield self
            finally:
                self._lock.release()
        finally:
            self._own_calls.discard(call)

    @contextmanager
    def _lent_turn(self, patience: float) -> Iterator["Helper"]:
        yields_until = time.monotonic() + _LONGEST_YIELD_SECONDS
        for seconds in _slices_of(patience):
            if time.monotonic() >= yields_until:
                if self._lock.acquire(timeout=seconds):
                    break
            elif not self._own_calls and self._lock.acquire(blocking=False):
                break
            else:
                time.sleep(min(seconds, _LOOK_AGAIN_SECONDS))
        else:
            raise HelperError("it is busy")
        self._is_lent = True
        try:
            yield self
        finally:
            self._is_lent = False
            self._lock.release()

    def rest(self) -> None:
        """Free its memory until the next call, unless one is under way."""
        if self._lock.acquire(blocking=False):
            try:
                self.stop()
                self._trying_since = None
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
            raise StartingError("the site is stopping")
        if self.is_running:
            return
        if self.process and not self._is_ready:
            self._hear_whether_ready(1)
        self.stop()
        now = time.monotonic()
        if self._has_given_up() and now - self._started_at < _REST_AFTER_FAILING_SECONDS:
            raise HelperError("it could not start")
        self._started_at = now
        if self._trying_since is None:
            self._trying_since = now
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
        if not self._is_ready:
            self._hear_whether_ready(seconds)
        if self._is_ready:
            return
        if time.monotonic() - self._started_at > LONGEST_START:
            self.stop()
        if self._has_given_up():
            raise HelperError("it could not start")
        raise StartingError("it is still starting")

    def _hear_whether_ready(self, seconds: float) -> None:
        assert self.process is not None
        with suppress(Empty):
            if self._next_reply(seconds):
                self._is_ready, self._trying_since = True, None
                return
            # One that was killed may do better next time, and one that raised will not.
            with suppress(subprocess.TimeoutExpired):
                if self.process.wait(1) > 0:
                    self._trying_since = -float("inf")
            self.stop()

    def _has_given_up(self) -> bool:
        since = self._trying_since
        return since is not None and time.monotonic() - since > _WORTH_WAITING_SECONDS

    def _next_reply(self, limit: float) -> Any:
        for seconds in _slices_of(limit):
            with suppress(Empty):
                return self._replies.get(timeout=seconds)
        raise Empty

    def _exchange(self, request: object, limit: float) -> _Reply:
        assert self.process is not None
        assert self.process.stdin is not None
        # A child that has hung reads nothing, and a full pipe would hold its writer for ever.
        writing = (self.process.stdin, pickle.dumps(request))
        threading.Thread(target=_write_to, args=writing, daemon=True).start()
        with suppress(Empty):
            if reply := self._next_reply(limit):
                return _Reply(*reply)
        self.stop()
        raise InterruptedCallError("it was late, or died")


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
    if CAN_SEARCH and searches:
        keeping.compile_elsewhere()  # Before it gives way to others, who may be waiting for this.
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
