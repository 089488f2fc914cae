from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.ranked import ledger


class Command(BaseCommand):
    help = "Rate every ranked game again from the start, and compare with the stored ratings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="store the recomputed figures")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        games, differing = ledger.recompute(repair=repair)
        summary = f"Ranked games: {games}. Players whose stored figures differed: {len(differing)}."
        if differing and not repair:
            raise CommandError(f"{summary} Run it with --repair to replace them.")
        self.stdout.write(summary)
