"""Names and other short text that people type, in any script."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import spelling

MAX_NAME_LENGTH = 24

# Phones and chat apps wrap pasted text in these: marks of direction, and spaces with no width.
_UNWANTED = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def tidy(text: str) -> str:
    """One line, without control characters or anything that reorders the text around it."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", " ".join(_UNWANTED.sub("", "".join(kept)).split()))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the keyboard that typed them."""
    return spelling.folded(tidy(name))


def validate_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name has at most %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}
        )
    allowed = f" {spelling.PUNCTUATION}{spelling.JOINERS}"
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in allowed:
            raise ValidationError(
                _("A name has letters, digits, spaces and _ - . ' only, so not “%(character)s”."),
                params={"character": character},
            )
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."))


VALIDATORS = [validate_name]
