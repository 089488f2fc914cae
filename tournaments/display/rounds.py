"""A round's tables with their people and results, ready for a page."""

from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.models import Game
from tournaments.display.words import result_in_words
from tournaments.events.results import fewest_players
from tournaments.events.scorebook import Scorebook
from tournaments.models import Entry, Result, Round, Seat, Table


class SeatLine(NamedTuple):
    seat: Seat
    entry: Entry
    goes_through: bool


class GameLine(NamedTuple):
    number: int
    result: Result | None
    # Empty while other tables are still playing the same deal.
    words: str


class TableSheet(NamedTuple):
    table: Table
    seats: list[SeatLine]
    games: list[GameLine]

    @property
    def next_game(self) -> int | None:
        return next((game.number for game in self.games if game.result is None), None)

    @property
    def is_short(self) -> bool:
        present = sum(not line.seat.is_absent for line in self.seats)
        return not self.table.finished_at and present < fewest_players(self.table.round)


def is_sealed(book: Scorebook, round_: Round) -> bool:
    """How a deal went at one table is a hint to the others."""
    duplicate = book.event.is_duplicate and not round_.is_knockout
    return duplicate and round_.finished_at is None and not book.event.is_over


def sheets_of(
    book: Scorebook, round_: Round, tables: QuerySet[Table] | None = None
) -> list[TableSheet]:
    sealed, through = is_sealed(book, round_), _going_through(book, round_)

    def sheet(table: Table) -> TableSheet:
        results = {result.number: result for result in table.results.all()}
        games = [
            GameLine(
                number,
                result,
                ""
                if sealed or not result
                else result_in_words(result.outcome.finishes, book.entries),
            )
            for number in range(1, book.event.games_per_round + 1)
            for result in [results.get(number)]
        ]
        seats = [
            SeatLine(seat, seat.entry, bool(table.finished_at) and seat.entry_id in through)
            for seat in table.seats.all()
        ]
        table.round = round_
        return TableSheet(table, seats, games)

    chosen = round_.tables.all() if tables is None else tables
    return [
        sheet(table)
        for table in chosen.select_related("room").prefetch_related(
            Prefetch("seats", Seat.objects.select_related("entry")),
            Prefetch("results__game", Game.objects.only("key")),
        )
    ]


def _going_through(book: Scorebook, round_: Round) -> set[int]:
    if not round_.is_knockout or not 0 < round_.number <= len(book.rounds):
        return set()
    played, *later = book.rounds[round_.number - 1 :]
    if later:
        return later[0].entrants
    return {entrant for group in book.qualifiers(played, book.active) for entrant in group}
