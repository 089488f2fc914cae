"""Text as rows of cells: which encoding it is in, and what separates its columns, if anything."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.roster import chats, columns
from tournaments.roster.errors import RosterError, TextError
from tournaments.roster.headings import header_strength
from tournaments.roster.rows import MAX_COLUMNS, Row, row_of

# What Excel and Notepad save, by Python's names.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16 (BOM)",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32 (BOM)",
    "ascii": "ASCII",
    "cp1252": gettext_lazy("Western (Windows-1252)"),
    "cp1256": gettext_lazy("Urdu (Windows-1256)"),
    "mac-roman": "Macintosh (Mac Roman)",
    "cp850": "MS-DOS (850)",
}
LINES, SPACES = "lines", "spaces"
_DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "urdu-comma": "،"}
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_HINT = re.compile(r'"?sep=(.)"?[ \t]*\n', re.IGNORECASE)
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_SAMPLE = 60


def encoding_of(content: bytes) -> str:
    import chardet  # Its models are large, and most processes never read a list.

    found = chardet.detect(
        content.removesuffix(b"\x1a"),  # MS-DOS's end of file
        max_bytes=len(content) + 1,
        include_encodings=ENCODINGS,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise TextError(_("The file’s encoding is not clear. In Excel, save it as “CSV UTF-8”."))
    return found["encoding"]


def rows_of(content: bytes, encoding: str, separator: str) -> tuple[list[Row], str]:
    """The rows that have something in them, and the separator, which is found if none is given."""
    try:
        text = content.decode(encoding, errors="replace")
    except (LookupError, UnicodeError) as error:
        raise TextError(_("“%(name)s” is not a text encoding.") % {"name": encoding}) from error
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", text.removeprefix("\ufeff").removesuffix("\x1a"))
    text = _CODE_FENCE.sub("", text)
    if hint := _HINT.match(text):
        named = (name for name, delimiter in _DELIMITERS.items() if delimiter == hint[1])
        text, separator = text[hint.end() :], separator or next(named, hint[1])
    if separator == LINES:
        return list(_plain_lines(text)), LINES
    separator = separator or _separator_of(text)
    return list(_split(text, separator)), separator


def _separator_of(text: str) -> str:
    lines = list(islice(_plain_lines(text), _SAMPLE))
    samples: dict[str, list[Row]] = {}
    for separator, delimiter in (_DELIMITERS | {SPACES: "  "}).items():
        if delimiter in text:
            sample = samples[separator] = []
            with suppress(RosterError):  # If this is the separator, the whole reading says so.
                sample.extend(islice(_split(text, separator), _SAMPLE))
    is_copied = chats.has_stamps(lines)
    is_chat = is_copied or chats.has_marks(lines)

    def headings(separator: str) -> tuple[int, int]:
        header = columns.header_of(samples[separator])
        if header is None or len(header.filled) == 1:
            return 0, 0
        # "Thursday, your name please" above a chat's list is no header.
        below = [row for row in samples[separator] if row.number > header.number]
        if is_chat and 2 * sum(len(row.cells) > 1 for row in below) <= len(below):
            return 0, 0
        return header_strength(header.cells), len(header.cells)

    if samples and any(headings(best := max(samples, key=headings))):
        return best
    samples.pop(SPACES, None)
    if is_copied or not samples:
        return LINES
    best = max(samples, key=lambda name: sum(len(row.cells) > 1 for row in samples[name]))
    return best if _is_table(samples[best], is_chat=is_chat) else LINES


def _is_table(rows: list[Row], *, is_chat: bool) -> bool:
    """Without a header. A comma in a few lines, or under a lone heading, belongs to the name."""
    split = [row for row in rows if len(row.cells) > 1]
    if not split or all(len(row.filled) == 1 for row in rows):
        return bool(split)
    found = columns.from_contents(split)
    if len(found.of) > 1 and not found.doubt:
        return not is_chat or 2 * len(split) > len(rows)
    return not is_chat and columns.header_of(rows) is None and 2 * len(split) > len(rows)


def _split(text: str, separator: str) -> Iterator[Row]:
    if separator == SPACES:
        return _aligned(text)
    if separator != LINES:
        return _delimited(text, _DELIMITERS.get(separator, separator))
    sample = list(islice(_plain_lines(text), _SAMPLE))
    is_chat = chats.has_stamps(sample) or chats.has_marks(sample)
    # A spreadsheet quotes even a single column, but in a chat a quotation mark is only that.
    return _plain_lines(text) if is_chat else _delimited(text, "\x1f")


def _plain_lines(text: str) -> Iterator[Row]:
    rows = (row_of(number, [line]) for number, line in enumerate(text.split("\n"), 1) if line)
    return (row for row in rows if row.cells)


def _delimited(text: str, delimiter: str) -> Iterator[Row]:
    # The extra last line is swallowed only if a quote is still open at the end of the file.
    lines = io.StringIO(f"{text}\n\x1e").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    read = width = 0
    try:
        for number, cells in enumerate(reader, start=1):
            own_lines, read = lines[read : reader.line_num], reader.line_num
            if len(own_lines) > 1 and not _is_well_quoted(own_lines, delimiter):
                wording = _("Row %(row)d has a quotation mark that is not closed.")
                raise TextError(wording % {"row": number})
            if width != len(cells):
                cells = _with_brackets_whole(cells, delimiter)
            if any(cells) and (row := row_of(number, cells)).cells:
                width = len(cells)
                yield row
    except csv.Error as error:
        wording = _("The file cannot be read as CSV: %(cause)s.")
        raise TextError(wording % {"cause": error}) from error


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    """A note may have line breaks. A stray quote runs on to the next quote, and swallows people."""
    trimmed = [line.rstrip(" \n") + "\n" for line in lines]
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _with_brackets_whole(cells: list[str], delimiter: str) -> list[str]:
    """ "Sana (maybe, late)" is one cell, though nobody who types it puts it in quotes."""
    if len(cells) > MAX_COLUMNS:
        return cells
    for start, cell in enumerate(cells):
        if re.search(r"\(\w[^()]*$", cell[-200:]):
            for end in range(start + 1, len(cells)):
                if re.match(r"[^()]*\)", cells[end]):
                    whole = f"{delimiter} ".join(cells[start : end + 1])
                    rest = _with_brackets_whole(cells[end + 1 :], delimiter)
                    return [*cells[:start], whole, *rest]
    return cells


def _aligned(text: str) -> Iterator[Row]:
    """Columns that a program has lined up with spaces. A cell is under the nearest heading."""
    headings: list[tuple[int, int]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        found = list(islice(_ALIGNED_CELL.finditer(line), MAX_COLUMNS + 1))
        cells = [cell[0] for cell in found]
        if headings and 1 < len(cells) < len(headings):
            cells = [""] * len(headings)
            for cell in found:
                overlaps = [min(end, cell.end()) - max(at, cell.start()) for at, end in headings]
                cells[overlaps.index(max(overlaps))] += f" {cell[0]}"
        if cells and (row := row_of(number, cells)).cells:
            if not headings and len(cells) > 1 and header_strength(row.cells):
                headings = [cell.span() for cell in found]
            yield row
