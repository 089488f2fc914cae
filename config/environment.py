"""Reads the environment for `settings`. A wrong value stops start-up and names its variable."""

import os
import secrets
import socket
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import ifaddr


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def misconfigured(name: str, problem: str) -> SystemExit:
    # Django swallows ImproperlyConfigured while it looks for commands, which hides the cause.
    return SystemExit(f"Getaway cannot start: {name} {problem}.")


def number(name: str, default: int, most: int | None = None) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise misconfigured(name, f"must be a whole number, not {value!r}")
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


def check_production() -> None:
    """What may be left to a default at home must be chosen for the public."""
    needed = ("GETAWAY_URL", "GETAWAY_PROXIES", "SECRET_KEY", "DATABASE_URL", "REDIS_URL")
    if missing := [name for name in (*needed, "EMAIL_HOST", "EMAIL_FROM") if not text(name)]:
        raise misconfigured(", ".join(missing), "must be set when GETAWAY_ENV is production")
    url("GETAWAY_URL", "https")
    secret("SECRET_KEY", 50)
    if not number("GETAWAY_PROXIES", 0):
        raise misconfigured("GETAWAY_PROXIES", "must be at least 1, as a proxy provides the TLS")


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


def data_folder(default: Path) -> Path:
    folder = Path(text("GETAWAY_DATA", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise misconfigured("GETAWAY_DATA", f"cannot be used as a folder ({error})") from error
    return folder


def kept_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Written whole and then linked, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # A USB stick's file system may have no links.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = dict(dj_database_url.parse(text("DATABASE_URL")))
        config["CONN_HEALTH_CHECKS"] = True
        if not config["NAME"]:
            raise misconfigured("DATABASE_URL", "must end with the database's name")
        # Left to retry, the pool would wait longer and longer, and be late to see an outage end.
        pool = {"min_size": 1, "max_size": 16, "timeout": 10, "reconnect_timeout": 2}
        config.setdefault("OPTIONS", {})["pool"] = pool
        return config
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "getaway.sqlite3",
        # SQLite ignores row locks, so each transaction takes the write lock as it begins.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others could reach, home networks first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    reachable = {ip for ip in found if isinstance(ip, str) and not ip.startswith("127.")}
    likeliest = ("192.168.", "10.", "172.")
    return sorted(reachable, key=lambda ip: ([not ip.startswith(p) for p in likeliest], ip))


def own_host_names() -> list[str]:
    name = socket.gethostname().lower()
    return [".localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local"]
