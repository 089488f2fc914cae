import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.door import read_input
from tournaments.roster import MAX_FILE_BYTES, Choices, Reading, RosterError, read_list


class Command(BaseCommand):
    help = "Print the entrants in a CSV, xlsx or plain text file, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="or - for standard input")
        parser.add_argument(
            "--encoding",
            default="",
            help="such as utf-8, cp1252, cp1256, mac-roman or cp850, if the guess is wrong",
        )

    def handle(self, *args: Any, file: str, encoding: str, verbosity: int, **options: Any) -> None:
        try:
            reading = read_list(read_input(file, MAX_FILE_BYTES), Choices(encoding))
            entrants = reading.entrants()
        except RosterError as error:
            raise CommandError(str(error)) from error
        if verbosity:
            self._account_for(reading, is_guess=not encoding)
        self.stdout.write(json.dumps([asdict(entrant) for entrant in entrants], indent=1))

    def _account_for(self, reading: Reading, *, is_guess: bool) -> None:
        remarks, encoding = reading.remarks(), reading.used.encoding
        if is_guess and encoding and not encoding.startswith(("utf", "ascii")):
            remarks.append(f"Read as {encoding}. If the names look wrong, give --encoding.")
        for row in reading.candidates:
            if row.left_out:
                remarks.append(f"Row {row.number} is left out, “{row.text[:60]}”: {row.left_out}")
            elif row.notes:
                remarks.append(f"Row {row.number}, “{row.name}”: {' '.join(row.notes)}")
        for remark in remarks:
            self.stderr.write(remark, style_func=str)
