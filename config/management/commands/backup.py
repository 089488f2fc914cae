from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from config.ops import backups


class Command(BaseCommand):
    help = "Write the whole site to one file. Games can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Choose a new name, so that no backup is lost.")
        try:
            rows = backups.back_up(file)
        except (OSError, DatabaseError, backups.BackupError) as error:
            raise CommandError(f"No backup was written: {error}") from error
        self.stdout.write(f"Wrote {rows} rows to {file}. It holds hands and passwords: guard it.")
