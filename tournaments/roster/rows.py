"""A row as it was in the file, and what the reader made of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.names import tidy
from tournaments.roster.errors import RosterError

MAX_ROWS = 5000
MAX_COLUMNS = 100
# Longer than any name or address, so that cutting a cell short changes no entrant.
MAX_CELL_LENGTH = 400


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is as a spreadsheet shows it. The sets hold columns."""

    number: int
    cells: list[str]
    is_hidden: bool = False
    several_lines: frozenset[int] = frozenset()
    uncalculated: frozenset[int] = frozenset()
    struck: frozenset[int] = frozenset()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@dataclass(slots=True)
class Candidate:
    """A row that may be a person. `values` has their name, email, username and seed, unchecked."""

    number: int
    text: str
    values: dict[str, str]
    # Why it is not taken for a person.
    left_out: str = ""
    # Only the organiser can say whether it is one.
    in_doubt: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.values.get("name", "")

    def doubt(self, wording: str) -> None:
        self.left_out = wording % {"row": self.number, "value": self.text[:40]}
        self.in_doubt = True


def row_of(number: int, values: Iterable[object]) -> Row:
    texts = ["" if value is None else str(value).strip()[:MAX_CELL_LENGTH] for value in values]
    # A list of one column may still end its lines with a separator.
    cells = [text and tidy(text).rstrip(",;|، ") for text in texts]
    while cells and not cells[-1]:
        cells.pop()
    if cells and (number > MAX_ROWS or len(cells) > MAX_COLUMNS):
        wording = _("A list has at most %(rows)d rows and %(columns)d columns.")
        raise RosterError(wording % {"rows": MAX_ROWS, "columns": MAX_COLUMNS})
    broken = frozenset(column for column, text in enumerate(texts) if text.count("\n") > 1)
    return Row(number, cells, several_lines=broken)
