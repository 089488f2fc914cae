"""What must be done once before a site's processes start. Each may safely ask for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

from config.version import site_version

_MIGRATION_LOCK = 0x6765_7461


def prepare() -> None:
    with FileLock(settings.DATA_DIR / "preparing.lock"):
        try:
            with _alone_in_the_database():
                call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        stamp = settings.STATIC_ROOT / "version"
        if not stamp.exists() or stamp.read_text() != site_version():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(site_version())


@contextmanager
def _alone_in_the_database() -> Iterator[None]:
    """Processes on other machines may be starting too."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
