"""The two caches of a full site. In embedded mode both are this process's memory.

The default one is the database. It holds the counts of guesses at passwords and codes, allauth's
included, which an outage of Redis must neither stop nor reset. `fleeting` is Redis.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.core.cache.backends import redis
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.connection import ConnectionProxy
from redis import RedisError

from accounts.models import CachedValue

fleeting = cast("BaseCache", ConnectionProxy(caches, "fleeting"))

# After a failure Redis is left alone for this long, so that a hang is waited for only once.
_REST_SECONDS = 5
_redis_failed_at = -float("inf")


def is_redis_down() -> bool:
    return time.monotonic() - _redis_failed_at < _REST_SECONDS


@contextmanager
def noting_redis_failure() -> Iterator[None]:
    global _redis_failed_at
    try:
        yield
    except RedisError:
        _redis_failed_at = time.monotonic()


def probe_redis() -> None:
    with noting_redis_failure():
        fleeting.get("probe")


class RedisCache(redis.RedisCache):
    """Under ASGI, Django makes a backend for each request. These share their connections."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = _client_for(server)


@cache
def _client_for(server: str) -> redis.RedisCacheClient:
    return redis.RedisCacheClient([server], socket_timeout=1, socket_connect_timeout=1)


def redis_client() -> Any:
    """For what a cache cannot do, on the same connections and with the same time limits."""
    return _client_for(settings.REDIS_URL).get_client()


class DatabaseCache(BaseCache):
    """Django's own counts its whole table at each write, and its `incr` loses racing counts."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        row = _unexpired().filter(key=key).first()
        return row.value if row else default

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        CachedValue.objects.bulk_create(
            [CachedValue(key=key, **self._columns(value, timeout))],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["value", "expires_at"],
        )

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        columns = self._columns(value, timeout)
        try:
            row, is_new = CachedValue.objects.get_or_create(key=key, defaults=columns)
        except IntegrityError:  # Another had it, and has already deleted it.
            return False
        if is_new or row.expires_at > timezone.now():
            return is_new
        return bool(_expired().filter(key=key).update(**columns))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        with transaction.atomic():
            row = _unexpired().select_for_update().filter(key=key).first()
            if row is None:
                raise ValueError(key)
            row.value += delta
            row.save(update_fields=["value"])
        return int(row.value)

    def delete(self, key: str, version: int | None = None) -> bool:
        return bool(CachedValue.objects.filter(key=key).delete()[0])

    def _columns(self, value: Any, timeout: Any) -> dict[str, Any]:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return {"value": value, "expires_at": timezone.now() + timedelta(seconds=seconds or 0)}


def _unexpired() -> QuerySet[CachedValue]:
    return CachedValue.objects.filter(expires_at__gt=timezone.now())


def _expired() -> QuerySet[CachedValue]:
    return CachedValue.objects.filter(expires_at__lte=timezone.now())


def clear_expired() -> None:
    _expired().delete()
