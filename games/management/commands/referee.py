import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.engine.referee import verdicts
from games.management.files import read_input

MAX_FILE_BYTES = 256_000_000


class Command(BaseCommand):
    help = "Print a verdict on a game record, or on each line of a file of them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a JSON or JSON Lines file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        for verdict in verdicts(read_input(file, MAX_FILE_BYTES)):
            self.stdout.write(json.dumps(verdict))
