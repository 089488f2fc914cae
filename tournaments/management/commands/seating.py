import json
from argparse import ArgumentParser
from collections import Counter
from itertools import combinations
from typing import Any

from django.core.management import BaseCommand, CommandError

from tournaments.formats import league


class Command(BaseCommand):
    help = "Print a league's seating, in which people meet as many different opponents as possible."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True)
        parser.add_argument("--table-size", type=int, default=4)
        parser.add_argument("--rounds", type=int, required=True)
        parser.add_argument(
            "--json", action="store_true", help="rounds of tables of numbers from 0"
        )

    def handle(
        self, *args: Any, players: int, table_size: int, rounds: int, **options: Any
    ) -> None:
        try:
            seating = league.seating(players, table_size, rounds)
        except ValueError as error:
            raise CommandError(f"Cannot seat that: {error}.") from error
        if options["json"]:
            self.stdout.write(json.dumps(seating))
            return
        meetings: Counter[tuple[int, int]] = Counter()
        for number, tables in enumerate(seating, start=1):
            self.stdout.write(f"Round {number}")
            for index, table in enumerate(tables, start=1):
                self.stdout.write(f"  Table {index}: {', '.join(map(str, table))}")
                meetings.update(combinations(sorted(table), 2))
        repeats = sum(times > 1 for times in meetings.values())
        self.stdout.write(f"Pairs that meet more than once: {repeats}")
