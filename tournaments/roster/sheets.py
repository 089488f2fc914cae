"""A file as rows of tidy text cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.names import tidy
from tournaments.roster.columns import Row, is_header, meaning_of
from tournaments.roster.encodings import decoded
from tournaments.roster.errors import RosterError

MAX_FILE_BYTES = 1_000_000
MAX_ROWS = 5000
MAX_COLUMNS = 100
_MAX_UNPACKED_BYTES = 20_000_000
_SEPARATORS = "\t;,|"
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")


def rows_of(content: bytes) -> list[Row]:
    """Only the rows that have something in them."""
    if len(content) > MAX_FILE_BYTES:
        raise RosterError(_("The file is over %(limit)d KB.") % {"limit": MAX_FILE_BYTES // 1000})
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")):
        raise RosterError(
            _("That kind of file cannot be read. Save it as xlsx or CSV, with no password.")
        )
    return (
        _workbook_rows(content)
        if content.startswith(b"PK\x03\x04")
        else _text_rows(decoded(content))
    )


def _tidied(lines: Iterable[Iterable[object]]) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, start=1):
        cells = [_cell_text(cell) for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (number > MAX_ROWS or len(cells) > MAX_COLUMNS):
            wording = _("A list has at most %(rows)d rows and %(columns)d columns.")
            raise RosterError(wording % {"rows": MAX_ROWS, "columns": MAX_COLUMNS})
        if cells:
            rows.append(Row(number, cells))
    return rows


def _cell_text(value: object) -> str:
    # A list of one column may still end its lines with a separator.
    return "" if value is None else tidy(_INVISIBLE.sub("", str(value))).rstrip(",;| ")


def _text_rows(text: str) -> list[Row]:
    text = _CODE_FENCE.sub("", text.removesuffix("\x1a"))
    if hint := re.match(r'"?sep=(.)"?[ \t]*(\r\n?|\n)', text, re.IGNORECASE):
        return _split(text[hint.end() :], hint[1])
    readings = []
    for separator in _SEPARATORS:
        try:
            readings.append(_split(text, separator))
        except RosterError as error:
            failure = error
    if not readings:
        raise failure
    return max(readings, key=_fit)


def _split(text: str, separator: str) -> list[Row]:
    lines = list(_records(text, separator))
    for number, cells in enumerate(lines, start=1):
        # An unclosed quote swallows the rows after it, and the people in them.
        if any(cell.count("\n") > 1 and separator in cell.partition("\n")[2] for cell in cells):
            raise _unclosed_quote(number)
    return _tidied(lines)


def _records(text: str, separator: str) -> Iterable[list[str]]:
    # The extra last line is swallowed only if a quote is still open at the end of the file.
    source = io.StringIO(f"{text}\n\x1e", newline=None)
    try:
        *records, last = csv.reader(source, delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise RosterError(
            _("The file cannot be read as CSV: %(cause)s.") % {"cause": error}
        ) from error
    if last != ["\x1e"]:
        raise _unclosed_quote(len(records) + 1)
    return records


def _unclosed_quote(number: int) -> RosterError:
    return RosterError(_("Row %(row)d has a quotation mark that is not closed.") % {"row": number})


def _fit(rows: list[Row]) -> tuple[int, int]:
    """The right separator reveals the most known headings, or failing that splits the most rows."""
    headers = [row.cells for row in rows if is_header(row.cells)]
    known = max((sum(bool(meaning_of(cell)) for cell in cells) for cells in headers), default=0)
    split_rows = sum(len(row.cells) > 1 for row in rows)
    # Under a lone heading, a comma belongs to the name: "Khan, Ali".
    return known, -split_rows if headers and max(map(len, headers)) == 1 else split_rows


def _workbook_rows(content: bytes) -> list[Row]:
    try:
        sheets = {title: rows for title, rows in _visible_sheets(content).items() if rows}
    except RosterError:
        raise
    except Exception as error:  # A damaged workbook can fail in a dozen ways inside openpyxl.
        raise RosterError(_("The file is not an xlsx workbook, or is damaged.")) from error
    labelled = {t: rows for t, rows in sheets.items() if any(is_header(r.cells) for r in rows)}
    lists = labelled or sheets
    if len(lists) > 1:
        wording = _("The sheets %(titles)s could each be the list. Keep only one.")
        raise RosterError(wording % {"titles": ", ".join(f"“{title}”" for title in lists)})
    return next(iter(lists.values()), [])


def _visible_sheets(content: bytes) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
            wording = _("The workbook unpacks to over %(limit)d MB.")
            raise RosterError(wording % {"limit": _MAX_UNPACKED_BYTES // 1_000_000})
    # It warns of styles and extensions that it does not support, none of which is a value.
    with warnings.catch_warnings(action="ignore"):
        import openpyxl  # Slow to load, and most processes never read a workbook.

        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        # The size that a sheet claims for itself is often wrong.
        bounds = {"max_row": 2 * MAX_ROWS, "max_col": MAX_COLUMNS + 1}
        return {
            sheet.title: _tidied(sheet.iter_rows(min_row=1, min_col=1, values_only=True, **bounds))
            for sheet in workbook.worksheets
            if sheet.sheet_state == "visible"
        }
