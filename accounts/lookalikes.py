"""Text as it looks, whatever its case, script or hidden characters. After Unicode's UTS 39."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load

# Letters and marks that draw nothing, and the accents and vowel marks that readers pass over.
_UNSEEN = re.compile(
    "[\u0300-\u036f\u0640\u064b-\u065f\u0670\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


@cache
def _prototypes() -> dict[int, str]:
    """The data lists each look-alike beside its prototype, and each prototype beside all of its."""
    alike = {
        source.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for source, others in load("confusables.json").items()
    }
    return {
        ord(source): others[0]
        for source, others in alike.items()
        if len(source) == len(others) == 1
        and (len(alike.get(others[0], ())) > 1 or others[0] < source)
    }


def visible(text: str) -> str:
    decomposed = _UNSEEN.sub("", unicodedata.normalize("NFKD", text))
    return "".join(character for character in decomposed if unicodedata.category(character) != "Cf")


@lru_cache(maxsize=4096)
def lookalike_key(name: str) -> str:
    """Equal for all names that could be taken for each other, and for some that could not."""
    # Before folding, for capitals such as Greek eta, and after it, for what folding makes.
    plain = visible(name).translate(_prototypes()).casefold().translate(_prototypes()).casefold()
    # A capital I is both a small L to the eye and an i by case.
    return "".join(
        c for c in visible(plain).replace("i", "l") if unicodedata.category(c)[0] in "LMN"
    )


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other. Ali is not All, but AIi is Ali."""
    return (
        lookalike_key(one) == lookalike_key(other)
        and _initials(one) == _initials(other)
        and all(a & b for a, b in zip(_strokes(one), _strokes(other), strict=False))
    )


def _initials(name: str) -> tuple[bool, bool]:
    """Whether it begins or ends with one. M Ali is not Mali, but B.i.l.a.l is Bilal."""
    words = [word for word in re.split(r"[\s_.۔।॰-]+", visible(name)) if word]
    if all(len(word) == 1 for word in words):
        return False, False
    first, last = (len(word) == 1 and word.isalpha() for word in (words[0], words[-1]))
    return first and not words[0].islower(), last and not words[-1].islower()


def _strokes(name: str) -> Iterator[set[str]]:
    """For each letter that a key makes an l: what it could be read as. "|" is a bare upright."""
    for word in visible(name).split():
        is_in_capitals = word.replace("l", "").isupper() and sum(map(str.isupper, word)) > 1
        for place, letter in enumerate(word):
            shape = letter.translate(_prototypes())
            if shape == "i":
                readings = "i"
            elif shape == "L":
                readings = "l"
            elif letter.isupper():
                readings = "i" if is_in_capitals else "il|" if place else "i|"
            elif letter.isdigit():
                readings = "il|" if word[place + 1 : place + 2].isalpha() else "l|"
            else:
                readings = "il|" if is_in_capitals else "l|"
            yield from [set(readings)] * lookalike_key(letter).count("l")


def plain_letters(text: str) -> str:
    """Lower case, with foreign look-alikes made Latin. Unlike a key, it keeps i and l apart."""
    swapped = (c if c.isascii() else c.translate(_prototypes()) for c in visible(text))
    return "".join(swapped).casefold()
