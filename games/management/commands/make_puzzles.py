from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.puzzles.endings.collection import SHIPPED, entries_in
from games.puzzles.endings.making import puzzles_from
from games.puzzles.endings.puzzle import Puzzle, holds, to_json

MOST_AT_ONCE = 10_000


class Command(BaseCommand):
    help = "Draw puzzles from bots' games, prove them, and add them to the site's set."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=400, help="how many to add (400)")
        parser.add_argument("--seed", type=int, default=1, help="decides the games (1)")
        parser.add_argument("--file", type=Path, default=SHIPPED, help="in place of the site's set")
        parser.add_argument(
            "--check", action="store_true", help="add none, and prove every puzzle again"
        )

    def handle(self, *args: Any, file: Path, count: int, seed: int, **options: Any) -> None:
        if not 1 <= count <= MOST_AT_ONCE:
            raise CommandError(f"--count must be from 1 to {MOST_AT_ONCE:,}, not {count}")
        try:
            if options["check"]:
                self._check(_puzzles_in(file))
            else:
                self._add(file, count, seed)
        except OSError as error:
            raise CommandError(f"{file} cannot be used: {error.strerror}") from error

    def _add(self, file: Path, count: int, seed: int) -> None:
        """Those already there stay, so their addresses do. Each is written as it is found."""
        kept = _puzzles_in(file) if file.exists() else {}
        is_unended = bool(kept) and not file.read_bytes().endswith(b"\n")
        with file.open("a", encoding="utf-8", newline="\n", buffering=1) as lines:
            lines.write("\n" * is_unended)
            for made, (games, puzzle) in enumerate(puzzles_from(seed, count, kept), start=1):
                lines.write(f"{to_json(puzzle)}\n")
                if made % 50 == 0 or made == count:
                    self.stdout.write(f"{made} of {count} puzzles, from {games:,} games")
        self.stdout.write(f"{file} has {len(kept) + count} puzzles.")

    def _check(self, puzzles: dict[str, Puzzle]) -> None:
        if failed := [key for key, puzzle in puzzles.items() if not _is_sound(key, puzzle)]:
            raise CommandError(f"these are not as they were proved: {', '.join(failed)}")
        self.stdout.write(f"All {len(puzzles)} puzzles are proved.")


def _puzzles_in(file: Path) -> dict[str, Puzzle]:
    try:
        return {key: entry.puzzle for key, entry in entries_in(file).items()}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CommandError(f"{file} is not a set of puzzles: {error!r:.200}") from error


def _is_sound(key: str, puzzle: Puzzle) -> bool:
    try:
        return key == puzzle.key and holds(puzzle)
    except (ValueError, StopIteration):  # Its game cannot be played.
        return False
