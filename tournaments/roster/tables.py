"""A list in columns: its people, and the titles, totals and small print round them."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.roster import marks, wording
from tournaments.roster.entrants import WHOLE_NUMBER, is_blank
from tournaments.roster.headings import NAME_FIELDS, asks_who_comes, meaning_of
from tournaments.roster.rows import Candidate, Row


def body_of(rows: Sequence[Row], header: Row | None) -> list[Row]:
    """With no header, a title is known as lone cells above rows that all have several."""
    if header:
        return [row for row in rows if row.number > header.number]
    first = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    has_gap = first > 0 and rows[first].number > rows[first - 1].number + 1
    is_title = all(wording.ANNOUNCEMENT.are_in(r.text) or r.text[-1] == ":" for r in rows[:first])
    is_full = all(len(row.filled) > 1 for row in rows[first:])
    return list(rows[first:] if is_title or (has_gap and is_full) else rows)


def candidates_of(
    rows: Sequence[Row], header: Row | None, columns: Mapping[str, int]
) -> list[Candidate]:
    body = body_of(rows, header)
    above = rows[: len(rows) - len(body)]
    titles = [row.cells for row in above]
    end = _where_footer_begins(body, columns, has_title=len(above) > 1)
    questions = [c for c, text in enumerate(header.cells if header else ()) if asks_who_comes(text)]
    candidates = [
        Candidate(row.number, row.text, {}, _("A heading or a remark."))
        for row in above
        if not (header and row.number == header.number)
    ]
    for index, row in enumerate(body):
        candidate = _candidate(row, columns)
        has_nobody = not any(c.isalnum() or c in "?\ufffd" for c in "".join(_own(row, columns)))
        if index >= end:
            candidate.left_out = _("A line under the list.")
        elif row.cells in titles or _repeats_headings(row, columns):
            candidate.left_out = _("A heading or a remark.")
        elif has_nobody and all(map(WHOLE_NUMBER.fullmatch, row.filled)) and len(row.filled) == 1:
            candidate.left_out = _("An empty place.")
        elif has_nobody and (len(row.filled) == 1 or not any(map(str.isalnum, row.text))):
            candidate.left_out = _("A heading or a remark.")
        elif header and len(row.cells) > len(header.cells) and not _is_unheaded(row, header):
            candidate.doubt(
                _("Row %(row)d has more cells than the header. Is a comma in a name unquoted?")
            )
        for column in questions:
            if header and wording.OUT.are_in(answer := row.cell(column)):
                note = f"{header.cells[column][:60]} {answer[:40]}"
                candidate.notes.append(_("The list adds: “%(note)s”.") % {"note": note})
        candidates.append(candidate)
    return candidates


def _own(row: Row, columns: Mapping[str, int]) -> list[str]:
    return [row.cell(columns.get(field)) for field in (*NAME_FIELDS, "email")]


def _is_unheaded(row: Row, header: Row) -> bool:
    """A remark typed well to the side of the table has moved no cell."""
    return not row.cell(len(header.cells))


def _repeats_headings(row: Row, columns: Mapping[str, int]) -> bool:
    meanings = [meaning_of(row.cell(column)) for column in columns.values()]
    return len(meanings) > 1 and all(meanings)


def _candidate(row: Row, columns: Mapping[str, int]) -> Candidate:
    values = {field: row.cell(column) for field, column in columns.items()}
    first, last = values.get("name", ""), values.pop("last_name", "")
    last = "" if is_blank(last) else last
    # "Name" beside "Surname" is a first name, unless it already ends with that surname.
    whole = first if f" {first}".endswith(f" {last}") or not last else f"{first} {last}".strip()
    candidate = Candidate(row.number, row.text, values)
    marks.take_name(candidate, marks.unmarked(whole))
    return candidate


def _where_footer_begins(
    body: Sequence[Row], columns: Mapping[str, int], *, has_title: bool
) -> int:
    """The rows after the last that is plainly a person, from the first that plainly is not."""
    is_numbered = (
        0 not in (columns.get(field) for field in NAME_FIELDS)
        and sum(bool(WHOLE_NUMBER.fullmatch(row.cell(0))) for row in body[:3]) > 1
    )

    def is_footer(row: Row) -> bool:
        own = "".join(_own(row, columns))
        if wording.is_small_print(row.filled[0]) and "@" not in row.cell(columns.get("email")):
            return row.filled[0] == row.cell(0) or len(row.filled) == 1 or not own
        is_text = any(character.isalpha() for character in row.cell(0))
        return is_text and (
            (is_numbered and len(row.cell(0)) > 4) or (not own and row.text == row.cell(0))
        )

    end = len(body)
    while end and (is_footer(body[end - 1]) or len(body[end - 1].filled) == 1):
        end -= 1
    # A program fills every row and leaves no gaps, so what it sets apart is not a player.
    is_printed = has_title and end > 1 and body[end - 1].number - body[0].number == end - 1
    for index in range(end, len(body)):
        row = body[index]
        is_apart = index > 0 and row.number > body[index - 1].number + 1
        is_remark = end > 0 and wording.ANNOUNCEMENT.are_in(row.text)
        if is_footer(row) or is_remark or (is_printed and is_apart):
            return index
    return len(body)
