"""Reads the environment for `settings`. A wrong value stops start-up and names its variable."""

import hashlib
import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url

from config import addresses

_SHORTEST_KEY = 50

CONNECTIONS, CONNECTIONS_OF_TASKS = 20, 10


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def misconfigured(name: str, problem: str) -> SystemExit:
    # Django swallows ImproperlyConfigured while it looks for commands, which hides the cause.
    return SystemExit(f"Getaway cannot start: {name} {problem}.")


def number(name: str, default: int, most: int | None = None, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise misconfigured(name, f"must be a whole number, not {value!r}")
    if int(value) < least:
        raise misconfigured(name, f"must be at least {least}, not {value}")
    if most is not None and int(value) > most:
        raise misconfigured(name, f"must be at most {most}, not {value}")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise misconfigured(name, f"must be one of {', '.join(sorted(choices))}, not {value!r}")
    return value


def secret(name: str, shortest: int) -> str:
    if 0 < len(text(name)) < shortest:
        raise misconfigured(name, f"must have at least {shortest} characters")
    return text(name)


def is_on(name: str) -> bool:
    return choice(name, "no", "yes") == "yes"


def is_public(address: SplitResult | None) -> bool:
    if address is None:
        return False
    return address.scheme == "https" or not addresses.is_local(address.hostname or "")


def check_public(*, production: bool) -> None:
    """What may be left to a default at home must be chosen for the public."""
    storage = _storage_in_production() if production else ()
    needed = ("GETAWAY_URL", "GETAWAY_PROXIES", *storage, "EMAIL_HOST", "EMAIL_FROM")
    because = "GETAWAY_ENV is production" if production else "GETAWAY_URL is a public address"
    if (address := url("GETAWAY_URL", "https", "http")) and address.scheme != "https":
        raise misconfigured("GETAWAY_URL", f"must begin with https:// when {because}")
    if missing := [name for name in needed if not text(name)]:
        advice = ". For a site with no mail, set EMAIL_HOST=none" * ("EMAIL_HOST" in missing)
        raise misconfigured(", ".join(missing), f"must be set when {because}{advice}")
    if not number("GETAWAY_PROXIES", 0):
        raise misconfigured("GETAWAY_PROXIES", "must be at least 1, as a proxy provides the TLS")


def _storage_in_production() -> tuple[str, ...]:
    """One process with a folder, or the whole stack. With half of it, processes would not agree."""
    if text("DATABASE_URL") or text("REDIS_URL"):
        return "SECRET_KEY", "DATABASE_URL", "REDIS_URL"
    return ("GETAWAY_DATA",)


def check_strength(key: str) -> None:
    """By the measure of Django's `check --deploy`."""
    if len(key) < _SHORTEST_KEY or len(set(key)) < 5 or key.startswith("django-insecure-"):
        raise misconfigured("SECRET_KEY", f"must have at least {_SHORTEST_KEY} random characters")


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        parts.port  # noqa: B018 - reading it validates it
    except ValueError as error:
        raise misconfigured(name, "is not a valid URL") from error
    if parts.scheme not in schemes:
        raise misconfigured(name, "must begin with " + " or ".join(f"{s}://" for s in schemes))
    if parts.scheme.startswith("http") and not parts.hostname:
        raise misconfigured(name, "must name a host")
    return parts


def database(sqlite_file: Path) -> dict[str, Any]:
    if url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = dict(dj_database_url.parse(text("DATABASE_URL")))
        config["ENGINE"] = "config.postgresql"
        config["CONN_HEALTH_CHECKS"] = True
        # Such a cursor outlives its transaction, and a pooler's server connection does not.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
        if not config["NAME"]:
            raise misconfigured("DATABASE_URL", "must end with the database's name")
        # One for every thread that may ask, so that no move waits for a page to give one back.
        most = CONNECTIONS + (0 if text("REDIS_URL") else CONNECTIONS_OF_TASKS)
        # Left to retry, the pool would wait longer and longer, and be late to see an outage end.
        pool = {"min_size": 1, "max_size": most, "timeout": 10, "reconnect_timeout": 2}
        config.setdefault("OPTIONS", {})["pool"] = pool
        config["OPTIONS"].setdefault("connect_timeout", 5)
        return config
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": sqlite_file,
        # SQLite ignores row locks, so each transaction takes the write lock as it begins.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A statement takes up to 50 KB, in each thread that keeps it.
            "cached_statements": 32,
            # Each thread has a cache of pages too, which another's write empties.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-256",
        },
    }


def fingerprint(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:12]
