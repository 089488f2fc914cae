"""Whether a name may be taken: it must not pass for staff, a bot or somebody else."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

from accounts.lookalikes import look_alike, lookalike_key, plain_letters
from accounts.models import Sanction, SanctionKind, User
from accounts.spelling import PUNCTUATION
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
_BETWEEN_WORDS = re.escape(PUNCTUATION)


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
    if any(_reads_as(re.sub(r"\s\d$", "", name), word) for word in reserved):
        raise ValidationError(_("That name belongs to the site or one of its bots. Add a surname."))
    if _is_withdrawn(name, key):
        raise ValidationError(_("A moderator has withdrawn that name."))
    others = User.objects.exclude(pk=holder.pk if holder else 0).exclude(lookalike_key="")
    alike = others.filter(lookalike_key=key).values_list("username", flat=True)
    if any(look_alike(name, other) for other in alike) or others.named(name):
        raise ValidationError(
            _("A player’s account has that name, or one that looks like it. Add a surname.")
        )


def _is_withdrawn(name: str, key: str) -> bool:
    sanctions = Sanction.objects.in_force(SanctionKind.RENAME, SanctionKind.SUSPENSION)
    for sanction in sanctions.filter(former_key=key).select_related("user"):
        # Of a deleted account's name, only the key is left.
        former = sanction.former_name or (sanction.user.lookalike_key and sanction.user.username)
        if not former or look_alike(name, former):
            return True
    return False


def _in_every_language(words: tuple[str, ...]) -> list[str]:
    translated: list[str] = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            translated += map(_, words)
    return translated


def _reads_as(name: str, reserved: str) -> bool:
    words, its_words = (re.split(r"[\s-]+", text) for text in (name, reserved))
    return len(words) == len(its_words) and all(map(look_alike, words, its_words))


def _has_title(name: str) -> bool:
    words = re.split(rf"[\s{_BETWEEN_WORDS}]+", name)
    words += re.split(rf"[\s\d{_BETWEEN_WORDS}]+|(?<=[a-z])(?=[A-Z])", name)
    keys, long_titles = set(map(lookalike_key, words)), tuple(map(lookalike_key, _LONG_TITLES))
    whole = lookalike_key(name)
    return (
        not (keys | {whole}).isdisjoint(map(lookalike_key, _TITLES))
        or any(key.startswith(long_titles) for key in keys | {whole})
        or any(_is_a_word_and(title, word) for word in words for title in long_titles)
    )


def _is_a_word_and(title: str, word: str) -> bool:
    """In "siteadmin" a word comes first. In the name Shadmin, only the start of a syllable does."""
    ends = (word[:place] for place in range(len(word)) if lookalike_key(word[place:]) == title)
    return any(re.search("[aeiouy]", plain_letters(start)) for start in ends)
