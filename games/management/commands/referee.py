import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.referee import verdicts

MAX_FILE_BYTES = 256 * 1024 * 1024


class Command(BaseCommand):
    help = "Print a verdict on a game record, or on each line of a file of them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a JSON or JSON Lines file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                content = source.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        if len(content) > MAX_FILE_BYTES:
            raise CommandError(f"{file} is over the limit of {MAX_FILE_BYTES >> 20} MB: split it.")
        for verdict in verdicts(content):
            self.stdout.write(json.dumps(verdict))
