"""The staff's list of words that chat and names may not hold."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.lookalikes import plain_letters
from accounts.models import Switches

_DISGUISES = str.maketrans("013457@$", "oieastas")
_SHORTEST_PART = 3


def _words(text: str) -> list[str]:
    """Letters that were typed one by one, as in "b a d", are joined up again."""
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    runs = groupby(spaced.split(), key=lambda word: len(word) == 1)
    return [word for lone, run in runs for word in (["".join(run)] if lone else run)]


def _readings(text: str) -> set[str]:
    # In "BadWord99", a capital begins a word, and digits are either a disguise or a suffix.
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return {
        f" {' '.join(_words(reading))} "
        for plain in {plain_letters(text), plain_letters(parted), plain_letters(text.casefold())}
        for reading in (plain.translate(_DISGUISES), re.sub(r"\d", " ", plain))
    }


def _needle(entry: str) -> str:
    core = " ".join(_words(plain_letters(entry.casefold()).translate(_DISGUISES)))
    return f"{' ' * (entry[0] != '*')}{core}{' ' * (entry[-1] != '*')}" if core else ""


@lru_cache(maxsize=2)
def _needles(listed: str) -> list[str]:
    return [needle for line in listed.splitlines() if line and (needle := _needle(line))]


def filtered_among(texts: Iterable[str]) -> set[str]:
    needles = _needles(Switches.current().banned_words)
    return {
        text
        for text in texts
        if any(needle in reading for reading in _readings(text) for needle in needles)
    }


def is_filtered(text: str) -> bool:
    return bool(filtered_among([text]))


def validate_decent(text: str) -> None:
    if is_filtered(text):
        raise ValidationError(_("That has a word in it that this site does not allow."))


def validate_list(listed: str) -> None:
    for entry in filter(None, listed.splitlines()):
        needle = _needle(entry)
        if (
            not needle
            or "*" in entry[1:-1]
            or ("*" in entry and len(needle.strip()) < _SHORTEST_PART)
        ):
            wording = _(
                "“%(entry)s” needs letters. A * goes only at either end, beside three or more."
            )
            raise ValidationError(wording, params={"entry": entry[:40]})
