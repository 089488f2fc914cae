import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.door import read_input
from tournaments.roster import MAX_FILE_BYTES, RosterError, read_roster


class Command(BaseCommand):
    help = "Print the entrants in a CSV, xlsx or plain text file, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            entrants = read_roster(read_input(file, MAX_FILE_BYTES))
        except RosterError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps([asdict(entrant) for entrant in entrants], indent=1))
