"""A fragment is one element with an id, rendered from plain values and so safe to cache."""

import json
import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language, override

Fragments = dict[str, SafeString]

_P = ParamSpec("_P")
_R = TypeVar("_R")
_INDENTATION = re.compile(r"\n\s*")


def for_template(fragments: Mapping[str, str]) -> dict[str, str]:
    """A template cannot look up a key with a hyphen in it."""
    return {key.replace("-", "_"): html for key, html in fragments.items()}


def in_language(language: str) -> AbstractContextManager[object]:
    """Most tables have one language, and then there is nothing to switch."""
    return nullcontext() if language == get_language() else override(language)


def remembered(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Caches, for each language, a function of plain values."""
    cached = lru_cache(maxsize=4096)(lambda language, *args, **kwargs: function(*args, **kwargs))
    return wraps(function)(lambda *args, **kwargs: cached(get_language(), *args, **kwargs))


def fragment(template: str, **values: Hashable) -> SafeString:
    """Line breaks go, with all the space after them: write `&#32;` for one that must stay."""
    return _rendered(template, get_language(), tuple(values.items()))


def drawn(template: str, *items: Mapping[str, object]) -> SafeString:
    """A fragment for each item of JSON data, whose keys are the template's variables."""
    language = get_language()
    return SafeString("".join([_drawn(template, language, json.dumps(item)) for item in items]))


@lru_cache(maxsize=8192)
def _rendered(template: str, language: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return _render(template, dict(values))


@lru_cache(maxsize=8192)
def _drawn(template: str, language: str, data: str) -> SafeString:
    return _render(template, json.loads(data))


def _render(template: str, values: dict[str, Any]) -> SafeString:
    return SafeString(_INDENTATION.sub("", _compiled(template).render(Context(values))))


# A move draws some fifteen small parts, and finding each one's template again would add a tenth.
@cache
def _compiled(template: str) -> Template:
    return Engine.get_default().get_template(f"{template}.html")
