"""A name that the site gave a room is stored in English, and translated for each reader."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.preferences import TochooWord

NEUTRAL = gettext_noop("A table")
_OF_A_HOST = "’s table"


def after_host(name: str) -> str:
    return name + _OF_A_HOST


def translated(name: str) -> str:
    if (host := name.removesuffix(_OF_A_HOST)) != name:
        # Or a name in Urdu would turn an English title round.
        return _("%(name)s’s table") % {"name": host if host.isascii() else f"\u2068{host}\u2069"}
    if (word := name.removeprefix("The ")) in TochooWord.values:
        return _("The %(tochoo)s") % {"tochoo": TochooWord(word).label}
    return _(name)
