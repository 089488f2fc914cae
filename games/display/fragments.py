"""A fragment is one element with an id, rendered from plain values and so safe to cache."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language, override

from games.display.compiling import INDENTATION, Drawing, NotSimpleError, compiled

# One process by itself has fewer tables, and less memory.
_MOST_KEPT = 512 if settings.EMBEDDED else 4096

Fragments = dict[str, SafeString]

_P = ParamSpec("_P")
_R = TypeVar("_R")
_held_language = ContextVar("held_language", default="")


def for_template(fragments: Mapping[str, str]) -> dict[str, str]:
    """A template cannot look up a key with a hyphen in it."""
    return {key.replace("-", "_"): html for key, html in fragments.items()}


def in_language(language: str) -> AbstractContextManager[object]:
    """Most tables have one language, and then there is nothing to switch."""
    return nullcontext() if language == get_language() else override(language)


@contextmanager
def only_in(language: str) -> Iterator[None]:
    """For drawing that never changes language, and so need not ask Django a hundred times."""
    token = _held_language.set(language)
    try:
        with in_language(language):
            yield
    finally:
        _held_language.reset(token)


def language_now() -> str:
    return _held_language.get() or get_language() or ""


def remembered(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Caches, for each language, a function of plain values that are given by position."""
    plain: Callable[..., _R] = function
    cached = lru_cache(maxsize=_MOST_KEPT)(lambda language, *args: plain(*args))
    wrapper: Callable[..., _R] = wraps(function)(lambda *args: cached(language_now(), *args))
    return wrapper


def fragment(template: str, **values: Hashable) -> SafeString:
    """Line breaks go, with all the space after them: write `&#32;` for one that must stay."""
    return _rendered(template, language_now(), tuple(values.items()))


def drawn(template: str, *items: Mapping[str, object]) -> SafeString:
    """A fragment for each item of JSON data, whose keys are the template's variables."""
    return SafeString("".join(map(_drawing(template, language_now()), items)))


@cache
def _drawing(template: str, language: str) -> Drawing:
    try:
        return compiled(f"{template}.html")
    except NotSimpleError:
        render = Engine.get_default().get_template(f"{template}.html").render
        return lambda data: INDENTATION.sub("", render(Context(dict(data))))


@lru_cache(maxsize=2 * _MOST_KEPT)
def _rendered(template: str, language: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return SafeString(_drawing(template, language)(dict(values)))
