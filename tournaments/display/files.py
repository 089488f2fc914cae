"""An event as a spreadsheet or a calendar entry."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from io import StringIO
from itertools import islice

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.display import rounds, standings
from tournaments.display.words import heading_of, name_in
from tournaments.events.scorebook import PlayedRound, Scorebook
from tournaments.formats.scoring import missed_in
from tournaments.models import Event, Status, Table
from tournaments.models.event import LIKELY_LENGTH

_ROWS_A_PIECE = 1000
# With their full-width forms, which some spreadsheets also obey.
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def as_csv(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The byte-order mark makes Excel read it as UTF-8. Quotes keep a semicolon inside its cell."""
    rest, mark = iter(rows), "\ufeff"
    while some := list(islice(rest, _ROWS_A_PIECE)):
        writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(_kept_as_text, row) for row in some)
        yield mark + text.getvalue()
        mark = ""


def _kept_as_text(cell: object) -> object:
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
    )


def standings_rows(book: Scorebook) -> Iterator[Sequence[object]]:
    rows = {row.entrant: row for row in book.standings}
    columns = [heading_of(column).label for column in book.columns] if rows else []
    scores = [*columns, _("Games"), _("Penalty")] if rows else []
    yield [_("Place"), _("Player"), _("Status"), *[_("Reached")] * bool(book.knockout), *scores]
    for placing in book.placings:
        entry, row = book.entries[placing.entrant], rows.get(placing.entrant)
        yield [
            placing.rank or "",
            entry.shown_name,
            entry.get_status_display(),
            *[str(placing.reached or "")] * bool(book.knockout),
            *([*map(_number, row.values), row.played, row.penalty] if row else []),
        ]


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(standings.figure(value))


def results_rows(book: Scorebook) -> Iterator[Sequence[object]]:
    yield [_("Round"), _("Table"), _("Game"), _("Seat"), _("Player"), _("Place"), _("Result")]
    for played in book.rounds:
        if rounds.is_sealed(book, played.round):
            continue
        yield from sorted(
            [*_games_had(book, played), *_games_missed(book, played)],
            key=lambda row: (row[1] == "", row[1], row[2]),
        )


def _games_had(book: Scorebook, played: PlayedRound) -> Iterator[Sequence[object]]:
    for table, results in zip(played.tables, played.results.tables, strict=True):
        for game in results.games:
            people = book.tenures.in_game(played.round, table, game.number)
            where = [played.round.number, table.number, game.number]
            for seat, finish in enumerate(game.finishes, 1):
                outcome = _("lost") if finish.lost else _("got away")
                fate = outcome if game.played else _("not played")
                yield [*where, seat, name_in(people, finish.entrant), finish.place or "", fate]


def _games_missed(book: Scorebook, played: PlayedRound) -> Iterator[Sequence[object]]:
    """Those that the standings count. Someone who had no seat in the round has no table."""
    everyone = [] if played.round.is_knockout else [row.entrant for row in book.standings]
    seatings = zip(played.tables, played.results.tables, strict=True)
    # For someone who moved, the table of their last game.
    table_of: dict[int | None, tuple[int, Table]] = {}
    for table, results in seatings:
        for entrant in results.entrants:
            had = [g.number for g in results.games if any(f.entrant == entrant for f in g.finishes)]
            last = max(had, default=book.event.games_per_round + 1)
            if entrant not in table_of or last > table_of[entrant][0]:
                table_of[entrant] = last, table
    for entrant, number in missed_in(played.results, everyone):
        seated_at = table_of[entrant][1] if entrant in table_of else None
        people = book.tenures.in_game(played.round, seated_at or played.tables[0], number)
        where = [played.round.number, seated_at.number if seated_at else "", number]
        yield [*where, "", name_in(people, entrant), "", _("missed")]


def as_calendar(event: Event, url: str) -> bytes:
    """In UTC, which every calendar shows rightly in its own zone."""
    item = icalendar.Event()
    for name, value in {
        "uid": f"{event.key}@getaway",
        "dtstamp": timezone.now(),
        "dtstart": event.starts_at.astimezone(UTC),
        "dtend": event.starts_at.astimezone(UTC) + LIKELY_LENGTH,
        "summary": event.name,
        "description": f"{event.club.name}\n{event.about}\n{url}",
        "url": url,
        "sequence": event.version,
        "status": "CANCELLED" if event.status == Status.CANCELLED else "CONFIRMED",
    }.items():
        item.add(name, value)
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Getaway//Events//EN")
    calendar.add("version", "2.0")
    calendar.add_component(item)
    content: bytes = calendar.to_ical()
    return content
