"""Which column is which: by its heading and what its cells hold, or without one by those alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.roster.entrants import WHOLE_NUMBER, is_blank
from tournaments.roster.headings import (
    NAME_FIELDS,
    Sureness,
    header_strength,
    is_bookkeeping,
    meaning_of,
)
from tournaments.roster.rows import Row

HEADER_WITHIN = 30
_PHONE_OR_TIME = re.compile(r"\+?[\d ()\-]{7,}|\d[\d/.\-, ]{5,}([T ]\d+:\d.*)?")


class Columns(NamedTuple):
    """If there is a `doubt`, `of` is only a suggestion."""

    of: dict[str, int]
    doubt: str = ""


def header_of(rows: Sequence[Row]) -> Row | None:
    """A title may be a heading's word too, as in "Players" above "Name, Email"."""
    headers = [row for row in rows[:HEADER_WITHIN] if header_strength(row.cells)]
    if not headers:
        return None
    best = max(headers, key=lambda row: (header_strength(row.cells), len(row.filled)))
    if len(best.filled) > 1:
        return best
    return next(row for row in headers if row.cells == headers[-1].cells)


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows if not is_blank(row.cell(column))]


def kind_of(cells: Sequence[str]) -> str:
    """What most of them are, so that one slip is that row's fault and not the whole list's."""
    kinds = {
        "email": sum("@" in cell[1:] and " " not in cell for cell in cells),
        "seed": sum(bool(WHOLE_NUMBER.fullmatch(cell)) for cell in cells),
        "other": sum(bool(_PHONE_OR_TIME.fullmatch(cell)) for cell in cells),
    }
    return next((kind for kind, count in kinds.items() if count > len(cells) / 2), "name")


def from_header(header: Row, body: Sequence[Row]) -> Columns:
    claims: dict[str, list[tuple[tuple[bool, bool, int, int], int]]] = {}
    for column, heading in enumerate(header.cells):
        if meaning := meaning_of(heading):
            field, sureness = meaning
            cells = _cells(body, column)
            # Google Forms heads its respondents' addresses "Username".
            if field in NAME_FIELDS and kind_of(cells) == "email":
                field, sureness = "email", Sureness.ASKED
            # "May we email you?" and "Will you want a name badge?" only mention the thing.
            if sureness is Sureness.MENTIONED and not _holds(field, cells):
                continue
            # Microsoft Forms has an empty "Name" of its own beside the question's.
            merit = (bool(cells), sureness > Sureness.MENTIONED, len(cells), int(sureness))
            claims.setdefault(field, []).append((merit, column))

    chosen, doubt = {}, ""
    for field, claimed in claims.items():
        best = max(merit for merit, _column in claimed)
        first, *rivals = (column for merit, column in claimed if merit == best)
        chosen[field] = first
        if rival := next((c for c in rivals if _cells(body, c) != _cells(body, first)), None):
            wording = _("The columns “%(first)s” and “%(second)s” mean the same. Remove one.")
            doubt = wording % {"first": header.cells[first], "second": header.cells[rival]}
    if (given := chosen.pop("first_name", None)) is not None:
        whole = max(claims.get("name", []), default=None)
        if whole is None or whole[0][:3] < max(claims["first_name"])[0][:3]:
            chosen["name"] = given
    if any(_cells(body, chosen[field]) for field in NAME_FIELDS if field in chosen):
        return Columns(chosen, doubt)
    return _with_unlabelled_names(header, body, chosen)


def _holds(field: str, cells: Sequence[str]) -> bool:
    if field == "email":
        return kind_of(cells) == "email"
    is_tick = {cell.casefold() for cell in cells} <= {"yes", "no", "true", "false"}
    return kind_of(cells) == "name" and not is_tick


def _with_unlabelled_names(header: Row, body: Sequence[Row], chosen: dict[str, int]) -> Columns:
    texts = [
        column
        for column, heading in enumerate(header.cells)
        if column not in chosen.values()
        and not is_bookkeeping(heading)
        and _holds("name", _cells(body, column))
    ]
    if not texts:
        return Columns(chosen)
    wording = _("No heading says which column has the names. Is it “%(heading)s”? Head it “Name”.")
    return Columns(chosen | {"name": texts[0]}, wording % {"heading": header.cells[texts[0]][:60]})


def from_contents(rows: Sequence[Row]) -> Columns:
    chosen: dict[str, int] = {}
    doubt = ""
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = _cells(rows, column)
        if not cells or (field := kind_of(cells)) == "other":
            continue
        if field in chosen and not doubt:
            doubt = _(
                "It is not clear what column %(column)d (“%(example)s”) holds. "
                "Add a first row that labels the columns: Name, Email, Username, Seed."
            ) % {"column": column + 1, "example": cells[0][:40]}
        chosen.setdefault(field, column)
    return Columns(chosen, doubt)
