"""Names and other short text that people type, in any script."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 24

_JOINERS = "\u200c\u200d"  # Urdu and Indic scripts spell with them.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy(text: str) -> str:
    """One line, without control characters or anything that reorders the text around it."""
    kept = (
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in ("Cc", "Cs")
        and character not in _DIRECTION_OVERRIDES
    )
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spacing. SQLite folds only ASCII itself."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return "".join(character for character in folded if character not in _JOINERS)


def validate_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name has at most %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}
        )
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in f" _-.'{_JOINERS}":
            raise ValidationError(
                _("A name has letters, digits, spaces and _ - . ' only, so not “%(character)s”."),
                params={"character": character},
            )
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."))


VALIDATORS = [validate_name]
