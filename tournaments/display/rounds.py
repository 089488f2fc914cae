"""A round's tables with their people and results, ready for a page."""

from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.models import Game
from tournaments.display.words import result_in_words
from tournaments.events.results import fewest_players
from tournaments.events.scorebook import Scorebook
from tournaments.models import Deed, Entry, Result, Round, Seat, Table


class SeatLine(NamedTuple):
    seat: Seat
    # Who sat there. The seat's own entry may since have passed to a substitute.
    entry: Entry
    goes_through: bool
    # For an empty seat: the table that its player moved to, or else whether they played here first.
    moved_to: int | None = None
    has_left: bool = False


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
                else result_in_words(
                    result.outcome.finishes, book.tenures.in_game(round_, table, number)
                ),
            )
            for number in range(1, book.event.games_per_round + 1)
            for result in [results.get(number)]
        ]
        people = book.tenures.at_table(round_, table)
        played_here = {
            finish.entrant for result in results.values() for finish in result.outcome.finishes
        }
        seats = [
            SeatLine(
                seat,
                people.get(seat.entry_id, seat.entry),
                bool(table.finished_at) and seat.entry_id in through,
                _moved_to(book, round_, seat, table) if seat.is_absent else None,
                seat.is_absent and seat.entry_id in played_here,
            )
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


def people_in(book: Scorebook, sheet: TableSheet, entry_id: int) -> set[Entry | None]:
    """Everyone who has had that entry's seat at this table."""
    table = sheet.table
    return {
        book.tenures.in_game(table.round, table, game.number).get(entry_id) for game in sheet.games
    }


def _moved_to(book: Scorebook, round_: Round, seat: Seat, table: Table) -> int | None:
    """The table that they were last given, if it is another."""
    if (
        sum(
            seat.entry_id in each
            for played in book.rounds[round_.number - 1 : round_.number]
            for each in played.seating
        )
        < 2
    ):
        return None
    moves = book.event.log.filter(
        deed=Deed.MOVED, entry=seat.entry_id, details__round=round_.number
    )
    latest = moves.first()
    number: int = latest.details["table"] if latest else table.number
    return None if number == table.number else number


def _going_through(book: Scorebook, round_: Round) -> set[int]:
    if not round_.is_knockout or not 0 < round_.number <= len(book.rounds):
        return set()
    played, *later = book.rounds[round_.number - 1 :]
    if later:
        return later[0].entrants
    return {entrant for group in book.qualifiers(played, book.active) for entrant in group}
