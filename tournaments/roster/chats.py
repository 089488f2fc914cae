"""A list with one person to a line, as it is typed or copied from WhatsApp or Telegram."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.names import name_key
from tournaments.roster import marks, wording
from tournaments.roster.columns import kind_of
from tournaments.roster.headings import header_strength
from tournaments.roster.marks import Marked, section_of
from tournaments.roster.rows import Candidate, Row

_TIME = r"\d{1,2}[:.]\d\d"
_BRACKETED_TIME = rf"\[(?=[^\]]{{0,40}}{_TIME})[^\]]{{4,50}}\]"
_SENDER = r"(?:(?P<sender>[^:]{1,60}):(?: |$))?"
_STAMPS = [
    # WhatsApp's copied messages, its exported chats, and Telegram's two ways of copying.
    re.compile(rf"{_BRACKETED_TIME} ?{_SENDER}"),
    re.compile(rf"\d{{1,4}}[/.\-]\d\d?[/.\-]\d{{1,4}}[,،]? {_TIME}[^-,]{{0,12}} - {_SENDER}"),
    re.compile(rf"(?P<sender>.{{1,60}}), {_BRACKETED_TIME}:?$"),
    re.compile(r"> (?P<sender>[^:]{1,60}):$"),
]
_DATE_OR_TIME = re.compile(rf"{_TIME}|\d[/.\-]\d\d?\b|\d ?[ap]m\b|\d(st|nd|rd|th)\b", re.I)
_LONGEST_NAME_IN_WORDS = 6
# A list's waiting list and its rules may stand between two copies of it.
_RUNS_BETWEEN_COPIES = 3


@dataclass(slots=True)
class _Line:
    candidate: Candidate
    marked: Marked
    message: int = 0
    sender: str = ""
    is_item: bool = False


def _stamp_of(text: str) -> re.Match[str] | None:
    return next(filter(None, (stamp.match(text) for stamp in _STAMPS)), None)


def has_stamps(rows: Sequence[Row]) -> bool:
    return any(_stamp_of(row.text) for row in rows)


def has_marks(rows: Sequence[Row]) -> bool:
    marked = [marks.unmarked(row.text) for row in rows]
    return sum(m.has_bullet or (m.place is not None and not m.is_bare) for m in marked) > 1


def candidates_of(rows: Sequence[Row]) -> list[Candidate]:
    lines = _lines(rows)
    _accept_bare_numbers(lines)
    is_marked = _find_items(lines)
    for line in lines:
        if not line.candidate.left_out:
            marks.take_name(line.candidate, line.marked)
    if is_marked:
        _leave_out_unmarked(lines)
    else:
        _leave_out_prose(lines)
    _leave_out_sections(lines)
    _leave_out_earlier_copies(lines)
    return [line.candidate for line in lines]


def _lines(rows: Sequence[Row]) -> list[_Line]:
    lines, message, sender = [], 0, ""
    for row in rows:
        candidate = Candidate(row.number, row.text, {})
        text = row.text
        if stamp := _stamp_of(text):
            message, sender, text = message + 1, stamp["sender"] or "", text[stamp.end() :]
            is_notice = not sender and stamp[0].endswith("- ")
            if is_notice or not text:
                candidate.left_out = _("Added by the chat app.")
        text = re.sub(r"\s*<This message was edited>$", "", text)
        lines.append(_Line(candidate, marks.unmarked(text), message, sender))
    return lines


def _accept_bare_numbers(lines: Sequence[_Line]) -> None:
    """The 1 of "1 Asha" is a place if a 2 follows it, and that of "1 March" is not."""
    numbered = [line for line in lines if line.marked.place is not None]
    places = [line.marked.place or 0 for line in numbered]
    for index, line in enumerate(numbered):
        before, after = places[max(index - 1, 0) : index], places[index + 1 : index + 2]
        if not line.marked.is_bare:
            continue
        if before == [places[index] - 1] or after == [places[index] + 1]:
            line.marked = line.marked._replace(text=line.marked.text.partition(" ")[2])
        else:
            line.marked = line.marked._replace(place=None)


def _find_items(lines: Sequence[_Line]) -> bool:
    """Whether numbers or bullets say who the people are. Above numbers, bullets are details."""
    numbered = [line for line in lines if line.marked.place is not None]
    items = numbered if len(numbered) > 1 else numbered + [x for x in lines if x.marked.has_bullet]
    names = [line for line in lines if not (line.candidate.left_out or _is_prose(line))]
    # One or two stray marks do not make the rest of a plain list into headings.
    is_marked = len(items) > 2 or 2 * len(items) >= len(names)
    for line in items if is_marked else ():
        line.is_item = True
    return is_marked and bool(items)


def _is_heading(line: _Line) -> bool:
    text = line.marked.text
    is_section = marks.begins_section(text) and not line.candidate.notes
    return text.endswith(":") or is_section or bool(header_strength([text]))


def _is_prose(line: _Line) -> bool:
    text = line.candidate.name or line.marked.text
    bare = re.sub(r"\(.*\)", "", text)
    return (
        _is_heading(line)
        or wording.ANNOUNCEMENT.are_in(bare)
        or wording.is_small_print(text)
        or bool(_DATE_OR_TIME.search(bare))
        or wording.OCCASION.are_all_of(re.sub(r"\d| [A-Z]$", "", bare))
        or (" " in text and text.endswith(("!", "۔", "।")))
        or "👇" in line.candidate.text
        or ": " in text
        or len(bare.split()) > _LONGEST_NAME_IN_WORDS
    )


def in_one_line(rows: list[Row]) -> list[Row]:
    """ "Asha, Bilal and Chand" or "1. Asha 2. Bilal", as a row for each."""
    if len(rows) != 1 or rows[0].is_hidden or has_stamps(rows):
        return rows
    title, text = re.split(r"(?<=:) |^(?![^,]*: )", rows[0].text, maxsplit=1)
    parts = re.split(r",? (?=\d{1,3}[.)۔] ?[^\d ])", text)
    if len(parts) == 1:
        parts = re.split(r"(?:, and|,| and| &| aur| اور| और| ਅਤੇ) (?![^()]*\))", text)
        # Two parts may be "Khan, Ali", and an address or a number is a column.
        is_person = all(kind_of([part]) == "name" for part in parts)
        if len(parts) < 3 or not is_person or header_strength(parts):
            return rows
    return [Row(number, [part]) for number, part in enumerate(filter(None, [title, *parts]), 1)]


def _has_nobody(line: _Line) -> bool:
    said = line.marked.text
    return not (any(c.isalnum() for c in said) or "\ufffd" in said or _has_lost_letters(line))


def _has_lost_letters(line: _Line) -> bool:
    """Saving in the wrong encoding leaves "????? ???", but "3. ???" is a place to fill."""
    return "??" in line.marked.text and (not line.is_item or " " in line.marked.text)


def _says_me(line: _Line) -> bool:
    said = line.marked.text
    return bool(line.sender) and (said == "+1" or wording.COUNT_ME_IN.are_all_of(said))


def _take_sender(line: _Line) -> None:
    marks.take_name(line.candidate, marks.unmarked(line.sender))
    line.candidate.notes.append(_("The name is the sender’s."))


def _leave_out_unmarked(lines: Sequence[_Line]) -> None:
    last_person = None
    for line in lines:
        candidate = line.candidate
        follows_on = last_person is not None and candidate.number == last_person + 1
        if line.is_item or (follows_on and not _is_prose(line)):
            last_person = candidate.number
        if candidate.left_out:
            continue
        if line.is_item:
            if _has_nobody(line) or wording.EMPTY_PLACE.are_all_of(line.marked.text):
                candidate.left_out = _("An empty place.")
            elif _says_me(line):
                _take_sender(line)
            elif ":" in candidate.name and wording.OCCASION.are_all_of(
                candidate.name.split(":")[0]
            ):
                candidate.left_out = _("A heading or a remark.")
            elif (
                line.marked.text.endswith(":") and _is_heading(line) and section_of(candidate.name)
            ):
                line.is_item, candidate.left_out = False, _("A heading or a remark.")
        elif follows_on and not (_is_prose(line) or _has_nobody(line) or line.sender):
            candidate.doubt(
                _("Row %(row)d: “%(value)s” is not marked as the others are. Is it a player?")
            )
        else:
            candidate.left_out = _("A heading or a remark.")


def _leave_out_prose(lines: Sequence[_Line]) -> None:
    """With no marks to go by, only what stands round the names is judged by its words."""
    heads = [index for index, line in enumerate(lines[:10]) if header_strength([line.marked.text])]
    first = next((i for i in reversed(heads) if lines[i].marked.text != lines[0].marked.text), 0)
    is_title = first > 0 and not lines[first].marked.text.endswith(":")
    names = [index for index, line in enumerate(lines) if not _is_prose(line)] or [len(lines)]
    for index, line in enumerate(lines):
        candidate = line.candidate
        is_outside = line.sender or not names[0] <= index <= names[-1]
        if candidate.left_out:
            continue
        if _says_me(line):
            _take_sender(line)
        elif (
            (is_title and index < first)
            or _has_nobody(line)
            or _is_heading(line)
            or (is_outside and _is_prose(line))
            or (line.sender and line.marked.text.endswith(("?", "؟")))
        ):
            candidate.left_out = _("A heading or a remark.")
        else:
            line.is_item = True


def _leave_out_sections(lines: Sequence[_Line]) -> None:
    """Those under "Waiting list", up to the next heading or message."""
    section, message, has_people, has_begun = "", 0, False, False
    for line in lines:
        candidate, text = line.candidate, line.marked.text
        if line.message != message and line.marked.place in (None, 1):
            section, has_people = "", False
        message = line.message
        if line.is_item or candidate.in_doubt:
            # The numbers begin again after the rules.
            if has_begun and line.marked.place == 1:
                section = ""
            if section and (candidate.in_doubt or not candidate.left_out):
                candidate.left_out, candidate.in_doubt = section, False
            has_people = has_begun = True
        elif text.endswith(":") or _is_heading(line) or section_of(text.partition("(")[0]):
            # "Max 12, then a waiting list:" above everyone begins no section.
            is_short = len(wording.words_of(text.partition("(")[0])) <= (5 if has_people else 2)
            section, has_begun = section_of(text) if is_short else "", False


def _leave_out_earlier_copies(lines: Sequence[_Line]) -> None:
    """In a group, each person posts the whole list again with their own name under it."""
    runs: list[list[_Line]] = []
    for line in lines:
        if line.is_item and line.marked.place is not None:
            if not runs or line.marked.place == 1:
                runs.append([])
            runs[-1].append(line)
    names = [{name_key(line.candidate.name) for line in run} - {""} for run in runs]
    is_taken = [any(not line.candidate.left_out for line in run) for run in runs]
    for index, run in enumerate(runs):
        for later in range(index + 1, min(index + 1 + _RUNS_BETWEEN_COPIES, len(runs))):
            shared = len(names[index] & names[later])
            is_reposted = shared > 1 or run[0].message != runs[later][0].message
            if is_taken[later] and is_reposted and 2 * shared >= len(names[index]):
                for line in run:
                    line.candidate.left_out = _("From an earlier copy of the list.")
