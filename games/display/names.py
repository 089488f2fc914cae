"""People's names, as they go into sentences."""

import unicodedata

from django.utils.translation import get_language_bidi, gettext_lazy

from games.display.fragments import remembered
from games.tableview.sight import Named, Sight

YOU = gettext_lazy("You")
A_BOT = gettext_lazy("%(name)s (bot)")


def name_or_you(person: Named) -> str:
    you, a_bot, reads_leftwards = _words()
    if person["is_you"]:
        return you
    name = person["name"]
    if reads_leftwards or not name.isascii():
        name = isolated(name)
    return a_bot % {"name": name} if person["is_bot"] else name


@remembered
def _words() -> tuple[str, str, bool]:
    return str(YOU), str(A_BOT), get_language_bidi()


def name_at(sight: Sight, seat: int) -> str:
    """By name, even for the reader's own seat."""
    return name_or_you(sight.sitters[seat].named())


def isolated(text: str) -> str:
    """Keeps text that runs the other way from reordering the sentence around it."""
    runs_leftwards = not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in text
    )
    return f"\u2068{text}\u2069" if runs_leftwards or get_language_bidi() else text
