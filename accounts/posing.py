"""Whether a name may be taken: it must not pass for staff, a bot or somebody else."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

from accounts.lookalikes import lookalike_key
from accounts.models import Sanction, SanctionKind, User
from accounts.word_filter import validate_decent

BOT_NAMES = ("Koel", "Mynah", "Bulbul", "Tota", "Chakor", "Baaz", "Teetar", "Saras")
_SITES_OWN = (*BOT_NAMES, "System")
# Reserved in every language.
_SITES_WORDS = (gettext_noop("Stand-in"), gettext_noop("Deleted player"), gettext_noop("You"))
_LADDER_NAMES = ("random", "careless", "baseline", "casual", "steady", "strong", "expert")
_TITLES = (
    "mod",
    "mods",
    "staff",
    "official",
    "support",
    "bot",
    "بوٹ",
    "बॉट",
    "ਬੋਟ",
    "ایڈمن",
    "एडमिन",
    "ਐਡਮਿਨ",
    "ماڈریٹر",
    "मॉडरेटर",
    "ਮਾਡਰੇਟਰ",
)
# These are plain at the start or end of a longer word too.
_LONG_TITLES = ("admin", "admins", "moderator", "moderators", "getaway")


def check_name(
    name: str, holder: User | None = None, *, for_staff: bool = False, for_bot: bool = False
) -> None:
    key = lookalike_key(name)
    if not key:
        raise ValidationError(_("A name needs a letter or a digit."))
    validate_decent(name)
    if not for_staff and _has_title(re.sub("(?i)bot", " ", name) if for_bot else name):
        raise ValidationError(_("That name could be taken for the site’s staff or a bot."))
    reserved = (*_SITES_OWN, *_in_every_language(_SITES_WORDS), *(_LADDER_NAMES * for_bot))
    if _word_keys(re.sub(r"\s\d$", "", name)) in map(_word_keys, reserved):
        raise ValidationError(_("That name belongs to the site or one of its bots. Add a surname."))
    if (
        Sanction.objects.in_force(SanctionKind.RENAME, SanctionKind.SUSPENSION)
        .filter(former_key=key)
        .exists()
    ):
        raise ValidationError(_("A moderator has withdrawn that name."))
    others = User.objects.filter(lookalike_key=key).exclude(pk=holder.pk if holder else 0)
    if others.exists():
        raise ValidationError(
            _(
                "A player’s account has that name, or one that looks like it. Add a surname or a "
                "number."
            )
        )


def _in_every_language(words: tuple[str, ...]) -> list[str]:
    translated: list[str] = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            translated += map(_, words)
    return translated


def _word_keys(name: str) -> list[str]:
    return [lookalike_key(word) for word in re.split(r"[\s-]+", name)]


def _has_title(name: str) -> bool:
    parts = [
        name,
        *re.split(r"[\s_.'-]+", name),
        *re.split(r"[\s\d_.'-]+|(?<=[a-z])(?=[A-Z])", name),
    ]
    keys, long_titles = set(map(lookalike_key, parts)), tuple(map(lookalike_key, _LONG_TITLES))
    return not keys.isdisjoint(map(lookalike_key, _TITLES)) or any(
        key.startswith(long_titles) or key.endswith(long_titles) for key in keys
    )
