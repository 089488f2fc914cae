"""From rows to entrants."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.names import name_key
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.roster import columns, sheets
from tournaments.roster.columns import Row
from tournaments.roster.errors import RosterError

MAX_NAME_LENGTH = 60
_BLANKS = ("-", "–", "—", "n/a", "na", "none", "null", "#n/a")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|N/A|DIV/0!|NUM!)")
_TOTAL = re.compile(r"(grand )?totals?\b[\s:\d]*", re.IGNORECASE)
_LIST_MARK = re.compile(r"(\d{1,4}[.)]|[-*•])\s+")


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    email: str = ""
    username: str = ""
    seed: int | None = None
    # Someone else on the list has this name. Both are kept.
    shares_name: bool = False


def read_roster(content: bytes) -> list[Entrant]:
    """Raises `RosterError`."""
    rows, fields = _body_and_columns(sheets.rows_of(content))
    if len(rows) > MAX_ENTRANTS:
        wording = _("The list has %(count)d people, and the limit is %(limit)d.")
        raise RosterError(wording % {"count": len(rows), "limit": MAX_ENTRANTS})
    entrants = [_entrant(row, fields) for row in rows]
    # A list pasted from a chat is often numbered or bulleted.
    if all(_LIST_MARK.match(entrant.name) for entrant in entrants):
        entrants = [replace(e, name=_LIST_MARK.sub("", e.name, count=1)) for e in entrants]
    times = Counter(name_key(entrant.name) for entrant in entrants)
    return [replace(entrant, shares_name=times[name_key(entrant.name)] > 1) for entrant in entrants]


def _body_and_columns(rows: list[Row]) -> tuple[list[Row], dict[str, int]]:
    headers = [row for row in rows[:10] if columns.is_header(row.cells)]
    if not headers:
        body = _without_title(rows)
    else:
        # A title may be a heading's word too, as in "Players" above "Name, Email".
        header = max(headers, key=lambda row: len(row.cells))
        if len(header.cells) == 1:
            header = headers[-1] if headers[-1].cells != header.cells else header
        body = [row for row in rows if row.number > header.number and row.cells != header.cells]
        for row in body:
            if len(row.cells) > len(header.cells):
                wording = _(
                    "Row %(row)d has more cells than the header. Is a comma in a name unquoted?"
                )
                raise RosterError(wording % {"row": row.number})
    if body and _TOTAL.fullmatch(body[-1].cells[0]):
        body = body[:-1]
    if not body:
        raise RosterError(_("The list has nobody on it."))
    fields = columns.columns_from_header(header) if headers else columns.columns_from_contents(body)
    return body, fields


def _without_title(rows: list[Row]) -> list[Row]:
    """With no header, a title is known only as lone cells above a gap and rows of several cells."""
    first_full = next((index for index, row in enumerate(rows) if len(row.cells) > 1), 0)
    has_gap = first_full > 0 and rows[first_full].number > rows[first_full - 1].number + 1
    return (
        rows[first_full:]
        if has_gap and all(len(row.cells) > 1 for row in rows[first_full:])
        else rows
    )


def _entrant(row: Row, fields: dict[str, int]) -> Entrant:
    cell = {field: "".join(row.cells[index : index + 1]) for field, index in fields.items()}

    def optional(field: str) -> str:
        return "" if cell.get(field, "").casefold() in _BLANKS else cell.get(field, "")

    def refuse(wording: str, value: str = "") -> RosterError:
        return RosterError(
            wording % {"row": row.number, "value": value[:40], "limit": MAX_NAME_LENGTH}
        )

    parts = [cell.get("first_name", ""), cell.get("last_name", "")]
    first = cell.get("name") or parts[0]
    # "Name" beside "Surname" is a first name, unless it already ends with that surname.
    name = first if first.endswith(parts[1]) else f"{first} {parts[1]}".strip()
    name = name or optional("username")
    if not name:
        raise refuse(_("Row %(row)d has no name."))
    if "??" in name or "\ufffd" in name:
        raise refuse(
            _("Row %(row)d: “%(value)s” lost its letters. Save the list as xlsx or “CSV UTF-8”."),
            name,
        )
    if _SPREADSHEET_ERROR.fullmatch(name):
        raise refuse(_("Row %(row)d has the spreadsheet error %(value)s for a name."), name)
    if len(name) > MAX_NAME_LENGTH:
        raise refuse(_("Row %(row)d: “%(value)s…” is over %(limit)d characters."), name)
    if email := optional("email").lower():
        try:
            validate_email(email)
        except ValidationError as error:
            raise refuse(_("Row %(row)d: “%(value)s” is not an email address."), email) from error
    seed = columns.WHOLE_NUMBER.fullmatch(optional("seed"))
    if optional("seed") and not seed:
        raise refuse(_("Row %(row)d: the seed “%(value)s” is not a whole number."), cell["seed"])
    return Entrant(name, email, optional("username"), int(seed[1]) if seed else None)
