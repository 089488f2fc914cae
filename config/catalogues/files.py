"""One language's `.po` file, which people edit, and its `.mo` file, which Django reads."""

import copy
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr%]|\{\w*\}")
_TAG = re.compile(r"<[^>]*>")
# These hold what people typed, which may be in a script that runs the other way.
_TYPED = re.compile(r"%\((?:name|names|other|owner|club|players|reason|text|email|user)\)s")


class Translations:
    def __init__(self, language: str, strings: Catalog) -> None:
        self.po = Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")
        self.mo = self.po.with_suffix(".mo")
        with self.po.open("rb") as file:
            self.catalog = read_po(file, abort_invalid=True)
        self.catalog.update(strings, no_fuzzy_matching=True, update_creation_date=False)

    def files(self) -> dict[Path, bytes]:
        po, mo = io.BytesIO(), io.BytesIO()
        write_po(po, self.catalog, width=0, ignore_obsolete=True, include_lineno=False)
        isolating = copy.deepcopy(self.catalog)
        for message in filter(_is_real, isolating):
            forms = tuple(_TYPED.sub("\u2068\\g<0>\u2069", form) for form in _forms(message.string))
            message.string = forms if message.pluralizable else forms[0]
        write_mo(mo, isolating)
        return {self.po: po.getvalue(), self.mo: mo.getvalue()}

    def problems(self) -> Iterator[str]:
        for message in filter(_is_real, self.catalog):
            english, translated = _forms(message.id), _forms(message.string)
            if problem := _problem_with(english, translated, is_fuzzy=message.fuzzy):
                yield f"{self.po.parents[1].name}: {english[0][:70]!r} {problem}"


def _is_real(message: Message) -> bool:
    """The header is a message too."""
    return bool(message.id)


def _forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, list | tuple) else (str(text or ""),)


def _problem_with(english: tuple[str, ...], translated: tuple[str, ...], *, is_fuzzy: bool) -> str:
    if is_fuzzy or len(translated) != len(english) or not all(translated):
        return "is not translated"
    for own, form in zip(english, translated, strict=True):
        # A singular may spell its number out, or show it where English does not.
        allowed, used = set(_PLACEHOLDER.findall("".join(english))), set(_PLACEHOLDER.findall(form))
        if not set(_PLACEHOLDER.findall(own)) <= used <= allowed:
            return "has different placeholders"
        if "%(" in own and "%" in _PLACEHOLDER.sub("", form):
            return "has a stray %"
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(own)):
            return "has different tags"
        # Templates put translations into attributes as they are.
        if any(mark in _TAG.sub("", form) and mark not in own for mark in '"<>'):
            return "has a straight quotation mark or an angle bracket. Use “ and ”"
    return ""
