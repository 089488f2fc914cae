"""What must be done once before a site's processes start. Each may safely ask for it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from filelock import FileLock

from config import data_folder
from config.ops import built_files, keys, own_backups
from config.ops.backups import BackupError

_MIGRATION_LOCK = 0x6765_7461
_RETRY_SECONDS = 0.2


def prepare() -> None:
    with FileLock(settings.DATA_DIR / data_folder.START_LOCK):
        try:
            with _alone_in_the_database(), own_backups.backed_up_if_migrating():
                call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        except BackupError as error:
            raise CommandError(
                f"Nothing was upgraded, as no backup could be made first: {error}. "
                "To go on without one, set GETAWAY_BACKUPS_KEPT=0."
            ) from error
        keys.note_use()
        built_files.build()


@contextmanager
def _alone_in_the_database() -> Iterator[None]:
    """Processes on other machines may be starting too.

    A pooler keeps a client on one server connection only for a transaction, so the lock lasts for
    one, on a connection of its own. Those who wait hold none, which the migration might need.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection("default")) as holder, holder.cursor() as cursor:
        while True:
            with holder.connection.transaction():
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
                if cursor.fetchone()[0]:
                    yield
                    return
            time.sleep(_RETRY_SECONDS)
