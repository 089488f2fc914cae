"""From a row's values, as read or as the organiser has edited them, to an entrant."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.names import name_key
from tournaments.roster.errors import RosterError

MAX_NAME_LENGTH = 60
WHOLE_NUMBER = re.compile(r"#?\s*(\d{1,6})(?:[.,]0*)?")
# Microsoft Forms writes "anonymous" for an address that it did not collect.
_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null", "#n/a", "anonymous")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|N/A|DIV/0!|NUM!|SPILL!|ERROR!)")


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    email: str = ""
    username: str = ""
    seed: int | None = None
    # Someone else on the list has this name. Both are kept.
    shares_name: bool = False


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def entrant_of(row: int, values: Mapping[str, str]) -> Entrant:
    """Raises `RosterError`, which names the row."""

    def optional(field: str) -> str:
        return "" if is_blank(values.get(field, "")) else values[field]

    def refuse(wording: str, value: str = "") -> RosterError:
        return RosterError(wording % {"row": row, "value": value[:40], "limit": MAX_NAME_LENGTH})

    name = values.get("name") or optional("username")
    if "??" in name or "\ufffd" in name:
        raise refuse(
            _("Row %(row)d: “%(value)s” lost its letters. Save the list as xlsx or “CSV UTF-8”."),
            name,
        )
    if not any(character.isalnum() for character in name):
        raise refuse(_("Row %(row)d has no name."))
    if _SPREADSHEET_ERROR.fullmatch(name):
        raise refuse(_("Row %(row)d has the spreadsheet error %(value)s for a name."), name)
    if len(name) > MAX_NAME_LENGTH:
        raise refuse(_("Row %(row)d: “%(value)s…” is over %(limit)d characters."), name)
    # Anyone can read an event's names.
    if re.search(r"\S@\S+\.\w", name):
        raise refuse(_("Row %(row)d has the email address “%(value)s” for a name."), name)
    if email := optional("email").lower().removeprefix("mailto:"):
        try:
            validate_email(email)
        except ValidationError as error:
            raise refuse(_("Row %(row)d: “%(value)s” is not an email address."), email) from error
    seed = WHOLE_NUMBER.fullmatch(optional("seed"))
    if optional("seed") and not seed:
        raise refuse(_("Row %(row)d: the seed “%(value)s” is not a whole number."), values["seed"])
    return Entrant(name, email, optional("username"), int(seed[1]) if seed else None)


def with_namesakes_marked(entrants: Sequence[Entrant]) -> list[Entrant]:
    times = Counter(name_key(entrant.name) for entrant in entrants)
    return [replace(entrant, shares_name=times[name_key(entrant.name)] > 1) for entrant in entrants]
