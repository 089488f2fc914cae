"""Text from the bytes that Excel and Notepad save, which seldom say what their encoding is."""

import json
import re
import unicodedata
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.roster.errors import RosterError

# Windows in the West, Windows for Urdu, and Excel's "Macintosh" and "MS-DOS" formats.
_LEGACY = ("cp1252", "cp1256", "mac_roman", "cp850")
_PUNCTUATION = "\u00a0’‘“”–—…،"


def decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        readings = (content.decode(encoding, errors="replace") for encoding in _LEGACY)
    for text in readings:
        if all(_is_plausible(word) for word in re.split(r"[\s,;|\"]+", text) if not word.isascii()):
            return text
    raise RosterError(_("The file’s encoding is not clear. In Excel, save it as “CSV UTF-8”."))


def _is_plausible(word: str) -> bool:
    """Whether a word is one that a person might have typed, and not a wrong encoding's noise."""
    unusual = [c for c in word if not c.isascii() and c not in _PUNCTUATION]
    if not all(unicodedata.category(c) in ("Ll", "Lu", "Lo", "Mn") for c in unusual):
        return False
    if any(unicodedata.name(c).startswith("ARABIC") for c in unusual):
        return all(unicodedata.name(c).startswith("ARABIC") for c in word if c.isalpha())
    mostly_accents = len(unusual) > 2 and not any(c.isascii() and c.isalpha() for c in word)
    odd_capital = any(a.islower() and b.isupper() and b in unusual for a, b in pairwise(word))
    odd_mark = re.search(r"\w[‘“”–—…](\w|$)", word) is not None and not re.search(
        "[‘“].*[’”]", word
    )
    return not (mostly_accents or odd_capital or odd_mark)
