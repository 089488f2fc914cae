"""One name, as different keyboards type it."""

import re
import unicodedata

# The first of each stands for the rest. Arabic keyboards have none of Urdu's yeh, kaf or heh.
_SAME_KEY = ("یيىےۓئ", "کك", "ہهھەةۃۂۀ", "اأإ", "'’‘ʼ", ".۔।॰", "-‐‑–")
PUNCTUATION = "_" + "".join(_SAME_KEY[-3:])
# Urdu and Indic scripts spell with the joiners. The rest are Arabic vowel marks, and its stretch.
JOINERS = "\u200c\u200d"
_OPTIONAL = JOINERS + "\u0640\u0670" + "".join(map(chr, range(0x064B, 0x0656)))
_ZEROS = "0\u0660\u06f0\u0966\u0a66"
_DIGITS = tuple("".join(chr(ord(zero) + n) for zero in _ZEROS) for n in range(10))
_VARIANTS = {letter: group for group in (*_SAME_KEY, *_DIGITS) for letter in group}
FOLDING = str.maketrans(
    {letter: group[0] for letter, group in _VARIANTS.items()} | dict.fromkeys(_OPTIONAL)
)


def plain_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def folded(text: str) -> str:
    """In any case and from any keyboard. SQLite folds only ASCII itself."""
    return plain_digits(unicodedata.normalize("NFKC", text).casefold().translate(FOLDING))


def pattern_for(text: str) -> str:
    """For a `regex` lookup, in either database, of text that is stored with no key beside it."""
    return f"[{_OPTIONAL}]*".join(
        f"[{re.escape(_variants_of(letter))}]" for letter in text if letter not in _OPTIONAL
    )


def _variants_of(letter: str) -> str:
    cases = (each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1)
    return _VARIANTS.get(letter) or "".join(cases)
