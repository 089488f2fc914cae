"""The standings as rows of a table."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.events.scorebook import Scorebook
from tournaments.models import Entry, Round, Status

_TOP = 5
_LONGEST_TOP = 20


class StandingLine(NamedTuple):
    rank: int | None
    entry: Entry
    values: tuple[str, ...] = ()
    played: int = 0
    penalty: int = 0
    reached: Round | None = None
    # The last row that would make the cut.
    ends_cut: bool = False


def figure(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=2)
def standing_lines(book: Scorebook) -> list[StandingLine]:
    """Of the league or Swiss rounds. Every page at that version shares the list."""
    if not book.rounds:
        return []
    eligible = book.knockout[0].entrants if book.knockout else book.active
    making_the_cut = [row.entrant for row in book.standings if row.entrant in eligible][
        : book.event.cut or 0
    ]
    return [
        StandingLine(
            row.rank,
            book.entries[row.entrant],
            tuple(map(figure, row.values)),
            row.played,
            row.penalty,
            ends_cut=[row.entrant] == making_the_cut[-1:],
        )
        for row in book.standings
    ]


def rows_of(book: Scorebook, start: int, stop: int, own_entry: Entry | None) -> SafeString:
    """As markup. Only the reader's own row is drawn for them."""
    shared = zip(
        standing_lines(book)[start:stop], _rows(book, start, stop, get_language()), strict=True
    )
    return SafeString(
        "".join(
            _row(book, line, own_entry) if line.entry == own_entry else row for line, row in shared
        )
    )


@lru_cache(maxsize=4)
def _rows(book: Scorebook, start: int, stop: int, language: str) -> list[str]:
    """They hold only what anyone who has the event's address is shown."""
    return [_row(book, line, None) for line in standing_lines(book)[start:stop]]


def _row(book: Scorebook, line: StandingLine, own_entry: Entry | None) -> str:
    context = {"event": book.event, "line": line, "own_entry": own_entry}
    return render_to_string("events/standings_row.html", context)


def placing_lines(book: Scorebook) -> list[StandingLine]:
    """The final order of an event that ended in a knockout."""
    if not book.knockout or book.event.status != Status.FINISHED:
        return []
    return [StandingLine(p.rank, book.entries[p.entrant], reached=p.reached) for p in book.placings]


def top_of(lines: list[StandingLine]) -> tuple[list[StandingLine], list[StandingLine]]:
    """The first five and all who tie with the fifth. A tie too long to list is returned apart."""
    tied = [line for line in lines if len(lines) > _TOP and line.rank == lines[_TOP - 1].rank]
    if not tied:
        return lines, []
    above = lines[: lines.index(tied[0])]
    return (above + tied, []) if len(above + tied) <= _LONGEST_TOP else (above, tied)


def leaders(book: Scorebook) -> list[StandingLine]:
    """Nobody, before a round has finished or while a knockout is being played."""
    if not any(each.results.finished for each in book.rounds):
        return []
    lines = placing_lines(book) if book.knockout else standing_lines(book)
    return [line for line in lines if line.rank]


def place_of(book: Scorebook, entry: Entry | None) -> int | None:
    """None too while a knockout is being played, when a place is only the least that it can be."""
    is_open = book.knockout and not book.event.is_over
    return book.places.get(entry.pk) if entry and not is_open else None


def has_no_winner(book: Scorebook) -> bool:
    return book.event.status == Status.FINISHED and 1 not in book.places.values()
