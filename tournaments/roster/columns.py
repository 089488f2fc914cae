"""Which column is which: by the header, or without one by what the cells hold."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.roster.errors import RosterError

_HEADINGS = {
    "name": "name names fullname playername displayname player players entrant entrants "
    "participant participants member members نام नाम ਨਾਮ",
    "first_name": "firstname givenname forename",
    "last_name": "lastname surname familyname",
    "email": "email emails emailaddress emailid mail",
    "username": "username user account login handle",
    "seed": "seed seeds seeding",
}
_MEANING = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_NAME_FIELDS = {"name", "first_name", "last_name", "username"}
WHOLE_NUMBER = re.compile(r"#?\s*(\d{1,6})(?:[.,]0*)?")


class Row(NamedTuple):
    """`number` is as a spreadsheet shows it."""

    number: int
    cells: list[str]


def meaning_of(heading: str) -> str | None:
    """Case, spacing, punctuation and a note in brackets make no difference."""
    plain = re.sub(r"\(.*\)|\[.*\]", "", unicodedata.normalize("NFKC", heading)).casefold()
    return _MEANING.get("".join(c for c in plain if unicodedata.category(c)[0] in "LMN"))


def is_header(cells: Sequence[str]) -> bool:
    names_a_column = any(meaning_of(cell) in _NAME_FIELDS for cell in cells)
    return names_a_column and not any("@" in cell for cell in cells)


def columns_from_header(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        if (field := meaning_of(heading)) in columns:
            wording = _("The columns “%(first)s” and “%(second)s” mean the same. Remove one.")
            raise RosterError(wording % {"first": header.cells[columns[field]], "second": heading})
        if field:
            columns[field] = index
    return columns


def columns_from_contents(rows: Sequence[Row]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index in range(max(len(row.cells) for row in rows)):
        cells = [cell for row in rows for cell in row.cells[index : index + 1] if cell]
        if not cells:
            continue
        if all("@" in cell for cell in cells):
            field = "email"
        else:
            field = "seed" if all(map(WHOLE_NUMBER.fullmatch, cells)) else "name"
        if field in columns:
            raise RosterError(
                _(
                    "It is not clear what column %(column)d (“%(example)s”) holds. "
                    "Add a first row that labels the columns: Name, Email, Username, Seed."
                )
                % {"column": index + 1, "example": cells[0][:40]}
            )
        columns[field] = index
    return columns
