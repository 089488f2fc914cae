"""Names that fit a small seat, and can still be told apart."""

import unicodedata
from functools import lru_cache
from itertools import takewhile

LETTERS = 9
_CUT = "…"


@lru_cache(maxsize=1024)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each keeps the part in which it differs from the others. Failing that, it is left whole."""
    short = [_shortened(name, [other for other in names if other != name]) for name in names]
    return tuple(
        cut if short.count(cut) == 1 else name for name, cut in zip(names, short, strict=True)
    )


def _shortened(name: str, others: list[str]) -> str:
    letters = _letters_of(name)
    # Cutting one letter would only put the mark in its place.
    if len(letters) <= LETTERS + 1:
        return name
    shared = max((_shared(letters, _letters_of(other)) for other in others), default=0)
    if shared < LETTERS - 2:
        return _cut(letters, LETTERS)
    # From the start of the word that differs, unless that too is far from the difference.
    spaces = (at for at, letter in enumerate(letters[: shared + 1]) if letter == " ")
    start = max(spaces, default=-1) + 1
    if shared - start > 5:
        start = shared - 3
    return letters[0] + _CUT + _cut(letters[start:], LETTERS - 2)


def _shared(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _cut(letters: list[str], most: int) -> str:
    if len(letters) <= most:
        return "".join(letters)
    return "".join(letters[: most - 1]).rstrip() + _CUT


def _letters_of(name: str) -> list[str]:
    """A vowel sign or an accent stays with its letter."""
    letters: list[str] = []
    for character in name:
        if letters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
