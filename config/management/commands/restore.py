from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from config.ops import backups


class Command(BaseCommand):
    help = "Fill a new, stopped site from a backup, on SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restored = backups.restore(file)
        except (OSError, DatabaseError, backups.BackupError) as error:
            raise CommandError(f"{file} was not restored: {error}") from error
        self.stdout.write(f"Restored {restored.rows} rows.")
        if not restored.has_same_key:
            self.stderr.write(
                "SECRET_KEY is not the old site's. Put the old key in SECRET_KEY_FALLBACKS before "
                "the first start, or everyone is signed out, guests lose their games and "
                "two-factor codes stop working. If the old site made its own, it is `key` in the "
                "backup's manifest.json."
            )
