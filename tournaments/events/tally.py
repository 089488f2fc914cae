"""Writes a table's results, and finishes the table with the last. Hold the event's lock."""

from collections.abc import Sequence

from django.utils import timezone

from games.models import Game
from tournaments.formats.scoring import Finish
from tournaments.models import Event, Table


def games_left(event: Event, table: Table) -> list[int]:
    done = set(table.results.values_list("number", flat=True))
    return [number for number in range(1, event.games_per_round + 1) if number not in done]


def write_result(
    event: Event,
    table: Table,
    number: int,
    finishes: Sequence[Finish],
    game: Game | None = None,
    *,
    was_played: bool = True,
) -> None:
    table.results.create(number=number, finishes=list(finishes), game=game, was_played=was_played)
    if not games_left(event, table):
        table.finished_at = table.finished_at or timezone.now()
        table.save()


def call_off_the_rest(event: Event, table: Table) -> None:
    """Those who are there get an average result for each game that is left."""
    present = table.seats.filter(is_absent=False).values_list("entry", flat=True)
    finishes = [Finish(entry_id, None, False) for entry_id in present]
    for number in games_left(event, table):
        write_result(event, table, number, finishes, was_played=False)
