"""Rate limits, counted in the cache so that every process shares them.

While Redis is down nothing is counted, so that play goes on. Signing in has allauth's own limits.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from redis import RedisError


class Limit(NamedTuple):
    """At most `times` in the `seconds` that follow the first."""

    name: str
    times: int
    seconds: int


class ThrottledError(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit.name)
        self.limit = limit


def check(limit: Limit, who: HttpRequest | int) -> None:
    """Refuse if the limit is used up, without counting this try."""
    with suppress(RedisError):
        if cache.get(_key(limit, who), 0) >= limit.times:
            raise ThrottledError(limit)


def spend(limit: Limit, who: HttpRequest | int) -> None:
    """Count one use by a request's address or by a user's id, refusing those over the limit."""
    with suppress(RedisError):
        _count(limit, _key(limit, who))


def _count(limit: Limit, key: str) -> None:
    if cache.add(key, 1, limit.seconds):
        return
    try:
        used = cache.incr(key)
    except ValueError:  # The window closed between the two calls.
        return
    if used == 1:  # It closed inside Redis' incr, which made a key that never expires.
        cache.touch(key, limit.seconds)
    if used > limit.times:
        raise ThrottledError(limit)


def _key(limit: Limit, who: HttpRequest | int) -> str:
    source = get_adapter().get_client_ip(who) if isinstance(who, HttpRequest) else who
    return f"throttle:{limit.name}:{source}"


class ThrottleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ThrottledError):
            return None
        minutes = -(-error.limit.seconds // 60)
        context = {"limit": error.limit, "minutes": minutes}
        response = render(request, "429.html", context, status=429)
        response["Retry-After"] = error.limit.seconds
        return response
