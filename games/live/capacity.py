"""Whether this process has more to do than it can, and a count of what it has turned away."""

import time

from prometheus_client import Counter

SHED = Counter("getaway_shed", "What this process turned away, as it was full", ["what"])

_FULL_FOR_SECONDS = 2
_full_until = 0.0


def note_full() -> None:
    global _full_until
    _full_until = time.monotonic() + _FULL_FOR_SECONDS


def is_full() -> bool:
    """Only a web process is ever full."""
    return time.monotonic() < _full_until
