"""The backups that a site makes by itself: on a schedule, and before it migrates."""

import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock, Timeout

from accounts import disk
from accounts.models import User
from config import data_folder, environment
from config.ops import backups
from games import waits
from games.moderation import upkeep

logger = logging.getLogger(__name__)

FAILURES = (OSError, DatabaseError, backups.BackupError)
_STAMP = "%Y-%m-%dT%H%M%SZ"
_WORK_SECONDS = 0.02
_RETRY_SECONDS = 3600


def _prefix() -> str:
    """Sites may share a folder, and none must count or delete another's."""
    return f"getaway-{environment.fingerprint(settings.DATABASE_FINGERPRINT)[:6]}-"


def _kept() -> dict[datetime, Path]:
    """Oldest first. A file that someone has renamed is theirs, and is left alone."""
    found = sorted(settings.BACKUP_DIR.glob(f"{_prefix()}????-??-??T??????Z.zip"))
    stamps = (path.stem.removeprefix(_prefix()) for path in found)
    times = (datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC) for stamp in stamps)
    return dict(zip(times, found, strict=True))


def _has_people() -> bool:
    """In plain SQL, as the tables may be those of an earlier release."""
    if User._meta.db_table not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {User._meta.db_table} LIMIT 1")
        return cursor.fetchone() is not None


def _likely_bytes(earlier: list[Path]) -> int:
    """Generously. A backup is a small part of the database's size."""
    if earlier:
        return 2 * earlier[-1].stat().st_size
    file = settings.DATA_DIR / data_folder.SQLITE
    return int(file.stat().st_size) // 2 if disk.holds_the_database() and file.exists() else 0


def _make(give_way: Callable[[], None] = lambda: None) -> None:
    """An old one goes only once the new one has been checked."""
    folder, earlier = settings.BACKUP_DIR, list(_kept().values())
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f"{_prefix()}lock", timeout=0):
        for cut_short in folder.glob(f"{_prefix()}*.part"):
            cut_short.unlink()
        needed = disk.RESERVED_BYTES + _likely_bytes(earlier)
        if shutil.disk_usage(folder).free < needed:
            raise backups.BackupError(f"it needs {needed // 2**20} MB free in {folder}")
        path = folder / f"{_prefix()}{timezone.now():{_STAMP}}.zip"
        backups.back_up(path, give_way)
        others = [each for each in earlier if each != path]
        for old in others[: max(0, len(others) + 1 - settings.BACKUPS_KEPT)]:
            old.unlink(missing_ok=True)


@contextmanager
def backed_up_if_migrating() -> Iterator[None]:
    """Around the migration. One that fails at every start must not push the good backups out."""
    under_way = settings.BACKUP_DIR / f"{_prefix()}migrating"
    is_a_retry = under_way.exists() and time.time() - under_way.stat().st_mtime < _RETRY_SECONDS
    if settings.BACKUPS_KEPT and _is_about_to_migrate():
        try:
            if not is_a_retry:
                _make()
            under_way.write_text(timezone.now().isoformat(), encoding="utf-8")
        except FAILURES as error:
            raise backups.BackupError(str(error)) from error
    yield
    if under_way.exists():
        under_way.unlink()


def _is_about_to_migrate() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes())) and _has_people()


def start_if_due() -> None:
    """In a thread, so that no other task waits for it."""
    if settings.BACKUPS_KEPT:
        threading.Thread(target=_in_a_thread, name="backup", daemon=True).start()


def _in_a_thread() -> None:
    try:
        waits.set_limits_of_task(waits.OF_A_LONG_TASK)
        make_if_due(_working_half_the_time())
    finally:
        connection.close()


def make_if_due(give_way: Callable[[], None] = lambda: None) -> None:
    failure, now = "", timezone.now()
    try:
        since = now - timedelta(hours=settings.BACKUP_HOURS)
        if not any(since < made_at <= now for made_at in _kept()) and _has_people():
            _make(give_way)
    except Timeout:
        return  # The last one is still being made.
    except FAILURES as error:
        logger.error("No backup was made: %s", failure := str(error))
    kept = _kept()
    latest = max(kept, default=None)
    size = kept[latest].stat().st_size if latest else 0
    upkeep.note_backups(upkeep.Backups(latest, size, len(kept), failure))


def _working_half_the_time() -> Callable[[], None]:
    """In embedded mode it shares the interpreter with every table."""
    began_at = time.monotonic()

    def give_way() -> None:
        nonlocal began_at
        if time.monotonic() - began_at > _WORK_SECONDS:
            time.sleep(_WORK_SECONDS)
            began_at = time.monotonic()

    return give_way
