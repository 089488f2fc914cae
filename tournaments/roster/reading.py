"""Reads a whole list, by the organiser's choices where they have made any."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.roster import chats, columns, tables, texts
from tournaments.roster.entrants import Entrant, entrant_of, with_namesakes_marked
from tournaments.roster.errors import RosterError
from tournaments.roster.headings import NAME_FIELDS
from tournaments.roster.rows import Candidate, Row

MAX_FILE_BYTES = 1_000_000
_COLUMN_HEADING = r"(?i)(\w+ )?(name|username|user|account|login|handle)"
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")


@dataclass(slots=True)
class Choices:
    """What is empty or None is found from the list. `header` is a row's number, or 0 for none."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header: int | None = None
    columns: dict[str, int] | None = None


@dataclass(slots=True)
class Reading:
    """`used` says how it was read. With a `doubt`, that is only a suggestion."""

    used: Choices
    rows: list[Row] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    doubt: str = ""
    is_workbook: bool = False

    def entrants(self) -> list[Entrant]:
        """All of them, or `RosterError` for the first thing that is in doubt."""
        if self.doubt:
            raise RosterError(self.doubt)
        entrants = []
        for candidate in self.candidates:
            if candidate.in_doubt:
                raise RosterError(candidate.left_out)
            if not candidate.left_out:
                entrants.append(entrant_of(candidate.number, candidate.values))
        if not entrants:
            raise RosterError(_("The list has nobody on it."))
        return with_namesakes_marked(entrants)

    def remarks(self) -> list[str]:
        """About the whole list."""
        others = ", ".join(f"“{title}”" for title in self.sheets if title != self.used.sheet)
        wording = _("These sheets are not read: %(titles)s.")
        return [wording % {"titles": others}] if others else []


def read_roster(content: bytes, encoding: str = "") -> list[Entrant]:
    """Raises `RosterError`."""
    return read_list(content, Choices(encoding)).entrants()


def read_list(content: bytes, choices: Choices) -> Reading:
    """Raises `RosterError` only if there are no rows to show."""
    if len(content) > MAX_FILE_BYTES:
        raise RosterError(_("The file is over %(limit)d KB.") % {"limit": MAX_FILE_BYTES // 1000})
    if content.startswith(_OTHER_FILES):
        raise RosterError(
            _("That kind of file cannot be read. Save it as xlsx or CSV, with no password.")
        )
    is_workbook = content.startswith(b"PK\x03\x04")
    reading = _workbook(content, choices.sheet) if is_workbook else _text(content, choices)
    if choices.header is None and choices.columns is None and choices.separator != texts.LINES:
        reading.rows = chats.in_one_line(reading.rows)
    if _is_one_to_a_line(reading.rows):
        reading.candidates = chats.candidates_of(reading.rows)
        _heed_formats(reading, None)
    else:
        _read_table(reading, choices)
    if (count := sum(not each.left_out for each in reading.candidates)) > MAX_ENTRANTS:
        wording = _("The list has %(count)d people, and the limit is %(limit)d.")
        reading.doubt = wording % {"count": count, "limit": MAX_ENTRANTS}
    return reading


def _text(content: bytes, choices: Choices) -> Reading:
    encoding = choices.encoding or texts.encoding_of(content)
    rows, separator = texts.rows_of(content, encoding, choices.separator)
    return Reading(Choices(encoding, separator), rows)


def _workbook(content: bytes, chosen: str) -> Reading:
    from tournaments.roster import workbooks  # Slow to load, and most processes never read one.

    sheets, hidden = workbooks.sheets_of(content)
    shown = [title for title in sheets if title not in hidden]
    labelled = [title for title in shown if columns.header_of(sheets[title])]
    lists = [chosen] if chosen in sheets else labelled or shown or [""]
    reading = Reading(Choices(sheet=lists[0]), sheets.get(lists[0], []), sheets=list(sheets))
    reading.is_workbook = True
    if len(lists) > 1:
        wording = _("The sheets %(titles)s could each be the list. Keep only one.")
        reading.doubt = wording % {"titles": ", ".join(f"“{title}”" for title in lists)}
    return reading


def _is_one_to_a_line(rows: Sequence[Row]) -> bool:
    """Under a heading such as "Name" or "Username", a lone column is still a table."""
    if any(len(row.filled) > 1 for row in rows):
        return False
    header = columns.header_of(rows)
    is_column = header and re.fullmatch(_COLUMN_HEADING, header.text)
    return not is_column or chats.has_marks(rows[:60])


def _read_table(reading: Reading, choices: Choices) -> None:
    rows = reading.rows
    if choices.header is None:
        header = columns.header_of(rows)
    else:
        header = next((row for row in rows if row.number == choices.header), None)
    body = tables.body_of(rows, header)
    if choices.columns is not None:
        found = columns.Columns(choices.columns)
    elif header and len(header.filled) == 1:
        found = _under_a_lone_heading(header, body)
    else:
        found = columns.from_header(header, body) if header else columns.from_contents(body)
    if header and len(header.filled) == 1:
        # It heads one column of several, so a row is not too long for it.
        header = Row(header.number, header.cells + [""] * max(len(row.cells) for row in rows))
    reading.used.header, reading.used.columns = header.number if header else 0, found.of
    reading.doubt = reading.doubt or found.doubt
    reading.candidates = tables.candidates_of(rows, header, found.of)
    _heed_formats(reading, found.of.values(), names=[found.of.get(each) for each in NAME_FIELDS])


def _under_a_lone_heading(header: Row, body: Sequence[Row]) -> columns.Columns:
    """It may be a title, as "Players" is above names and emails."""
    found = columns.from_contents(body)
    return found if len(found.of) > 1 and not found.doubt else columns.from_header(header, body)


def _heed_formats(
    reading: Reading, used: Collection[int] | None, names: Collection[int | None] = ()
) -> None:
    """What only the file shows of a row. With no columns in `used`, it has one cell."""
    rows = {row.number: row for row in reading.rows}
    for candidate in reading.candidates:
        row = rows[candidate.number]
        own = set(range(len(row.cells)) if used is None else used)
        named = own if used is None else set(names)
        if row.is_hidden:
            candidate.left_out = _("Hidden or filtered out in the workbook.")
            candidate.in_doubt = False
        elif candidate.left_out:
            continue
        elif row.uncalculated & own:
            candidate.doubt(
                _(
                    "Row %(row)d has a formula with no stored value. "
                    "Open the workbook in a spreadsheet, and save it again."
                )
            )
            formulas = {row.cell(column) for column in row.uncalculated}
            is_name_lost = bool(row.uncalculated & named)
            candidate.values = {
                key: "" if value in formulas or (key == "name" and is_name_lost) else value
                for key, value in candidate.values.items()
            }
        elif row.struck & named:
            candidate.left_out = _("Crossed out.")
        elif row.several_lines & named:
            candidate.doubt(_("Row %(row)d has several lines for a name: “%(value)s”."))
