"""A list in columns: its people, and the titles, totals and small print round them."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.roster import marks, wording
from tournaments.roster.columns import kind_of
from tournaments.roster.entrants import WHOLE_NUMBER, is_blank
from tournaments.roster.headings import (
    NAME_FIELDS,
    asks_who_comes,
    is_a_pairing_programs,
    meaning_of,
)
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
    titles = {row.text for row in above}
    is_printed = len(above) > 1 or bool(header and is_a_pairing_programs(header.cells))
    end = _where_footer_begins(body, columns, is_printed=is_printed)
    candidates = [
        Candidate(row.number, row.text, {}, _("A heading or a remark."))
        for row in above
        if not (header and row.number == header.number)
    ]
    section = ""
    for index, row in enumerate(body):
        candidate = _candidate(row, columns)
        is_lone = len(row.filled) == 1
        is_heading = is_lone and marks.begins_section(row.text) and not candidate.notes
        begins = marks.section_of(row.text) if is_heading else ""
        has_nobody = not any(c.isalnum() or c in "?\ufffd" for c in "".join(_own(row, columns)))
        if begins or row.text in titles or _repeats_headings(row, columns):
            candidate.left_out, section = _("A heading or a remark."), begins or section
        elif index >= end:
            candidate.left_out = _("A line under the list.")
        elif has_nobody and is_lone and WHOLE_NUMBER.fullmatch(row.text):
            candidate.left_out = _("An empty place.")
        elif has_nobody and (_is_lone_text(row) or not any(map(str.isalnum, row.text))):
            candidate.left_out, section = _("A heading or a remark."), ""
        elif section:
            candidate.left_out = section
        elif header and row.cell(len(header.cells)):
            # A remark typed further to the side has moved no cell.
            candidate.doubt(
                _("Row %(row)d has more cells than the header. Is a comma in a name unquoted?")
            )
        candidates.append(candidate)
    if header:
        _note_refusals(header, body, candidates[len(candidates) - len(body) :])
    return candidates


def _note_refusals(header: Row, body: Sequence[Row], candidates: Sequence[Candidate]) -> None:
    """Only pointed out, as "Are you coming by car?" is such a question too."""
    for column, question in enumerate(header.cells):
        for row, candidate in (
            zip(body, candidates, strict=True) if asks_who_comes(question) else ()
        ):
            if wording.OUT.are_in(answer := row.cell(column)):
                note = f"{question[:60]} {answer[:40]}"
                candidate.notes.append(_("The list adds: “%(note)s”.") % {"note": note})


def _is_lone_text(row: Row) -> bool:
    """A lone time or phone number is someone who gave no name."""
    return len(row.filled) == 1 and kind_of(row.filled) == "name"


def _own(row: Row, columns: Mapping[str, int]) -> list[str]:
    return [row.cell(columns.get(field)) for field in (*NAME_FIELDS, "email")]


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
    body: Sequence[Row], columns: Mapping[str, int], *, is_printed: bool
) -> int:
    """The rows after the last that is plainly a person, from the first that plainly is not."""
    is_numbered = (
        0 not in (columns.get(field) for field in NAME_FIELDS)
        and sum(bool(WHOLE_NUMBER.fullmatch(row.cell(0))) for row in body[:3]) > 1
    )

    def is_footer(row: Row) -> bool:
        first, has_nobody = row.cell(0), not any(_own(row, columns))
        if wording.is_small_print(row.filled[0]) and "@" not in row.cell(columns.get("email")):
            return bool(first) or len(row.filled) == 1 or has_nobody
        has_words_for_a_number = is_numbered and len(first) > 4 and kind_of([first]) == "name"
        return has_words_for_a_number or (has_nobody and bool(first) and _is_lone_text(row))

    end = len(body)
    while end and (is_footer(body[end - 1]) or len(body[end - 1].filled) == 1):
        end -= 1
    # A program fills every row and leaves no gaps, so what it sets apart is not a player.
    is_printed = is_printed and end > 1 and body[end - 1].number - body[0].number == end - 1
    for index in range(end, len(body)):
        row = body[index]
        is_apart = index > 0 and row.number > body[index - 1].number + 1
        is_unnumbered = is_numbered and not row.cell(0)
        is_sentence = index > 0 and _is_lone_text(row) and row.text.count(" ") > 1
        is_remark = is_sentence and wording.ANNOUNCEMENT.are_in(row.text)
        if is_footer(row) or is_remark or (is_printed and (is_apart or is_unnumbered)):
            return index
    return len(body)
