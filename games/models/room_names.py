"""A name that the site gave a room is stored in English, and translated for each reader."""

from django.utils.translation import get_language_bidi, gettext_noop
from django.utils.translation import gettext as _

from accounts.preferences import TochooWord

NEUTRAL = gettext_noop("A table")
_OF_A_HOST = "’s table"


def after_host(name: str) -> str:
    return name + _OF_A_HOST


def names_a_host(name: str) -> bool:
    return name.endswith(_OF_A_HOST)


def translated(name: str) -> str:
    if (host := name.removesuffix(_OF_A_HOST)) != name:
        # A title runs the way of its first letter, which must not be left to the host's name.
        mark = "\u200f" if get_language_bidi() else "" if host.isascii() else "\u200e"
        return mark + _("%(name)s’s table") % {"name": f"\u2068{host}\u2069" if mark else host}
    if (word := name.removeprefix("The ")) in TochooWord.values:
        return _("The %(tochoo)s") % {"tochoo": TochooWord(word).label}
    return _(name)
