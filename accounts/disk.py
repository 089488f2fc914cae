"""The space that is left for the site's data, and whether a failure was for want of it."""

import errno
import math
import shutil
import sqlite3
import time
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

_MB = 2**20
# Admins are warned below the first. Below the second, the rest is kept for games in progress.
LOW_BYTES, RESERVED_BYTES, _FULL_BYTES = 500 * _MB, 50 * _MB, _MB
# PostgreSQL's disk cannot be seen from here, so its refusal is believed for this long.
_BELIEVED_SECONDS = 10
_POSTGRESQL_DISK_FULL = "53100"

_refused_at = -math.inf


class Space(NamedTuple):
    free_bytes: int
    is_full: bool

    @property
    def is_low(self) -> bool:
        return self.is_full or self.free_bytes < LOW_BYTES

    @property
    def takes_new_games(self) -> bool:
        return not self.is_full and self.free_bytes >= RESERVED_BYTES


def space() -> Space:
    free = shutil.disk_usage(settings.DATA_DIR).free
    # With PostgreSQL the data folder holds no game, so its being full stops none.
    has_no_room = free < _FULL_BYTES and holds_the_database()
    return Space(free, has_no_room or time.monotonic() - _refused_at < _BELIEVED_SECONDS)


def holds_the_database() -> bool:
    return "sqlite" in settings.DATABASES["default"]["ENGINE"]


def is_full() -> bool:
    return space().is_full


def is_kept_for_running_games() -> bool:
    now = space()
    return not now.takes_new_games if holds_the_database() else now.is_full


def explains(error: BaseException | None) -> bool:
    """Whether the database failed for want of space. If so, `is_full` is true for a while."""
    global _refused_at
    cause = error and (error.__cause__ or error)
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL or getattr(cause, "sqlstate", "") == _POSTGRESQL_DISK_FULL:
        _refused_at = time.monotonic()
        return True
    is_a_failed_write = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    return (is_a_failed_write or getattr(cause, "errno", 0) == errno.ENOSPC) and is_full()


def nothing_can_be_saved() -> str:
    return _(
        "This site’s disk is full, so nothing can be saved until its admin makes room. "
        "Every move so far is safe, and nobody is timed out."
    )
