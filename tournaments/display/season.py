"""A season's table as rows for a page, for paper and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.clubs.season import SeasonRow, SeasonTable
from tournaments.models import Event

EVENINGS_ON_A_PAGE = 60
# As many as fit across A4 beside the names.
EVENINGS_ON_PAPER = 13


class Cell(NamedTuple):
    # Empty for an evening that they missed.
    points: str
    is_dropped: bool


class Line(NamedTuple):
    row: SeasonRow
    points: str
    cells: list[Cell]


class Grid(NamedTuple):
    evenings: list[Event]
    lines: list[Line]


def figure(points: Decimal) -> str:
    return f"{points:.1f}".removesuffix(".0")


def grid(evenings: list[Event], rows: Sequence[SeasonRow]) -> Grid:
    def cell(row: SeasonRow, event_id: int) -> Cell:
        points = figure(row.earned[event_id]) if event_id in row.earned else ""
        return Cell(points, event_id in row.dropped)

    lines = [Line(row, figure(row.points), [cell(row, e.pk) for e in evenings]) for row in rows]
    return Grid(evenings, lines)


def grids_for_paper(evenings: list[Event], rows: Sequence[SeasonRow]) -> list[Grid]:
    starts = range(0, len(evenings), EVENINGS_ON_PAPER)
    return [grid(evenings[start : start + EVENINGS_ON_PAPER], rows) for start in starts]


def csv_rows(table: SeasonTable, *, drops: bool) -> Iterator[Sequence[object]]:
    """Every evening's points stay numbers, so the dropped ones are named in a column apart."""
    titles = {e.pk: f"{e.local_start:%Y-%m-%d} {e.name}" for e in table.evenings}
    totals = [_("Place"), _("Player"), _("Points"), _("Wins"), _("Events")]
    yield [*totals, *titles.values(), *[_("Dropped")] * drops]
    for row in table.rows:
        yield [
            *(row.rank, row.player.name, _number(row.points), row.wins, len(row.earned)),
            *(_number(row.earned[pk]) if pk in row.earned else "" for pk in titles),
            *["; ".join(titles[pk] for pk in row.earned if pk in row.dropped)] * drops,
        ]


def _number(points: Decimal) -> float:
    return int(points) if points == int(points) else float(points)
