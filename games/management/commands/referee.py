import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.engine.referee import verdicts_in
from games.management.files import opened_input

MAX_FILE_BYTES = 256_000_000


class Command(BaseCommand):
    help = "Print a verdict on a game record, or on each line of a file of them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a JSON or JSON Lines file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with opened_input(file, MAX_FILE_BYTES) as source:
            for verdict in verdicts_in(source):
                self.stdout.write(json.dumps(verdict))
