"""Rate limits, which every process shares. While Redis is down, the database counts for it."""

from collections.abc import Callable
from typing import NamedTuple

from allauth.core.internal.ratelimit import get_ip
from django.core.cache import BaseCache, cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.caches import fleeting, is_redis_down, noting_redis_failure

# The Privacy page says so.
LONGEST_FOR_AN_ADDRESS_SECONDS = 3600


class Limit(NamedTuple):
    """At most `times` in the `seconds` that follow the first."""

    name: str
    times: int
    seconds: int
    # Guesses at a secret are never counted in Redis, where an outage would forget them.
    is_on_guesses: bool = False


class ThrottledError(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit.name)
        self.limit = limit


def check(limit: Limit, who: HttpRequest | int) -> None:
    """Refuse if a limit on guesses is used up, without counting this try."""
    if cache.get(_key(limit, who), 0) >= limit.times:
        raise ThrottledError(limit)


def spend(limit: Limit, who: HttpRequest | int) -> None:
    """Count one use by a request's address or by a user's id, refusing those over the limit."""
    key = _key(limit, who)
    if not (limit.is_on_guesses or is_redis_down()):
        with noting_redis_failure():
            _count(fleeting, limit, key)
            return
    _count(cache, limit, key)


def _count(counts: BaseCache, limit: Limit, key: str) -> None:
    if counts.add(key, 1, limit.seconds):
        return
    try:
        used = counts.incr(key)
    except ValueError:  # The window closed between the two calls.
        return
    if used == 1:  # It closed inside Redis' incr, which made a key that never expires.
        counts.touch(key, limit.seconds)
    if used > limit.times:
        raise ThrottledError(limit)


def _key(limit: Limit, who: HttpRequest | int) -> str:
    # allauth's reading of an address counts IPv6 by its /64, all of which one visitor may hold.
    source = get_ip(who) if isinstance(who, HttpRequest) else who
    assert isinstance(who, int) or limit.seconds <= LONGEST_FOR_AN_ADDRESS_SECONDS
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
