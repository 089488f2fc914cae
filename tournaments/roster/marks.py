"""Takes a name out of what people type round it: numbers, emphasis, emoji and asides."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.roster import wording
from tournaments.roster.rows import Candidate

_KEYCAPS = re.compile("(?:[0-9]\ufe0f?\u20e3)+")
_CIRCLED = re.compile("^[①-⒛❶-➓]")
# Not "7.30 pm" or "1-12-2026".
_NUMBER = re.compile(r"(?:[(\[]?#?(\d{1,4}) ?[.)\]:\-–—۔।]+(?![\d.)\-])|#(\d{1,4})\b)[ .]*")
_BARE_NUMBER = re.compile(r"(\d{1,4})(?: |$)")
_BULLET = re.compile(r"(?:[-–—] ?(?![-–—\d])|[*+>] |[•·‣◦▪▫●○■□➢➤►] ?)(?:\[[ xX]?\] )?")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,2}|`{1,3})(?=[^\s*_`])(.+?)(?<=\S)\1(?!\w)")
_STRUCK = re.compile(r"(?<!\w)(~{1,2})(?=[^\s~])([^~]+)\1")
_ADDRESS = re.compile(r"[<(]?(?:mailto:)?([\w.+\-]+@[\w\-]+(?:\.[\w\-]+)+)[>)]?")
_PHONE = re.compile(r"[(@]?\+?\d(?:[ \-()]{0,2}\d){8,14}\)?")
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_AFTER_A_DASH = re.compile(r"(?: [-–—]|[-–—,،:] ) ?(.*)$")
_GUESTS = re.compile(r" \(?(\+ ?\d)\)?$")
_COUNT_OR_TIME = re.compile(r"\+|\d+[:.]")
_TWO_PEOPLE = re.compile(r"[,،;&/]| (?:\+|and|aur|اور|और|ਅਤੇ) ")
_EDGES = " -–—,،;:|*"


class Marked(NamedTuple):
    """`place` is the line's number on the list. A bare one may equally be a date's or a time's."""

    text: str
    place: int | None = None
    is_bare: bool = False
    has_bullet: bool = False
    is_struck: bool = False


def _is_picture(character: str) -> bool:
    """What a wrong encoding leaves stays, so that the organiser sees it."""
    is_symbol = unicodedata.category(character) in ("So", "Sk", "Me")
    return is_symbol and character > "\u2000" and character != "\ufffd"


def _without_emoji(text: str) -> str:
    if text.isascii():
        return text
    plain = re.sub("[\ufe0e\ufe0f\U000e0020-\U000e007f]", "", text)
    pictured = "".join(" " if _is_picture(character) else character for character in plain)
    # A joiner that is part of a word's spelling stays.
    return " ".join(word for word in pictured.split() if word != "\u200d")


def unmarked(line: str) -> Marked:
    text = _KEYCAPS.sub(lambda keys: re.sub(r"\D", "", keys[0]) + ". ", line)
    text = text.replace("🔟", "10. ")
    text = _CIRCLED.sub(lambda circled: f"{unicodedata.numeric(circled[0]):.0f}. ", text)
    bullet = _BULLET.match(text)
    text = _without_emoji(text[bullet.end() :] if bullet else text)
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    is_struck = False
    if struck := _STRUCK.search(text):
        # In "2. ~Bilal~ Dev", Dev has taken the place.
        rest = " ".join(_STRUCK.sub("", text).split())
        is_struck = not any(c.isalpha() for c in _BRACKETED.sub("", rest)) or _is_aside(rest)
        heir = rest if _NUMBER.match(rest) or not _NUMBER.match(struck[2]) else ""
        text = _STRUCK.sub(r"\2", text) if is_struck or not heir else heir
    if number := _NUMBER.match(text):
        return Marked(text[number.end() :], int(number[1] or number[2]), is_struck=is_struck)
    bare = _BARE_NUMBER.match(text)
    return Marked(text, int(bare[1]) if bare else None, bool(bare), bool(bullet), is_struck)


def _is_aside(text: str) -> bool:
    return wording.ASIDE.are_in(text) or _says_absent(text)


def _says_absent(text: str) -> bool:
    return wording.ABSENT.are_in(text) or wording.OUT.are_all_of(text)


def section_of(heading: str) -> str:
    """Why those under this heading are left out, if they are."""
    if wording.WAITING.are_in(heading):
        return _("The list has them as waiting.")
    if _says_absent(heading):
        return _("The list says that they are not coming.")
    return _("A heading or a remark.") if wording.NOT_PEOPLE.are_all_of(heading) else ""


def begins_section(line: str) -> bool:
    """Among unmarked names. One bare word, such as "No" or "Out", may be somebody's name."""
    words = len(line.split())
    is_plain = words > 1 or line.endswith(":") or wording.WAITING.are_in(line)
    return words <= 4 and is_plain and bool(section_of(line))


def take_name(candidate: Candidate, marked: Marked) -> None:
    """Brackets that only tell two people apart, as in "Ali (Lahore)", stay in the name."""
    text, asides = marked.text, []

    def set_aside(found: re.Match[str]) -> str:
        said = found[1]
        is_aside = (
            _is_aside(said) or wording.WAITING.are_in(said) or bool(_COUNT_OR_TIME.match(said))
        )
        is_aside = is_aside or ("," in said and found[0].endswith(")"))
        # "Khan, Will" is a name.
        if not is_aside or (said.istitle() and found[0].startswith(",")):
            return found[0]
        asides.append(said)
        return ""

    if "@" in text and (address := _ADDRESS.search(text)):
        candidate.values["email"] = candidate.values.get("email") or address[1]
        text = text.replace(address[0], " ")
    text = " ".join(_PHONE.sub(" ", text).split())
    for pattern in (_BRACKETED, _GUESTS, _AFTER_A_DASH):
        text = pattern.sub(set_aside, text)
    # A mention, and WhatsApp's mark for someone who is not among the contacts.
    name = text.strip(_EDGES).lstrip("@~ ")
    if name.endswith(("?", "؟")) and not name.endswith("??"):
        name, asides = name[:-1].strip(), [*asides, name[-1]]
    candidate.values["name"] = name
    if "❌" in candidate.text:
        asides.append("❌")
    if asides:
        candidate.notes.append(_("The list adds: “%(note)s”.") % {"note": "; ".join(asides)})
    if _TWO_PEOPLE.search(_BRACKETED.sub("", name)):
        candidate.notes.append(_("Read as one person."))
    if marked.is_struck:
        candidate.left_out = _("Crossed out.")
    elif any(map(_says_absent, asides)):
        candidate.left_out = _("The list says that they are not coming.")
    elif any(map(wording.WAITING.are_in, asides)):
        candidate.left_out = _("The list has them as waiting.")
