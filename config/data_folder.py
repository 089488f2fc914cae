"""The data folder. It may hold other things too, so the site touches only what it made."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from config import environment as env

KEY = "secret_key"
SQLITE = "getaway.sqlite3"
STATIC = "getaway-static"
BACKUPS = "getaway-backups"
START_LOCK = "preparing.lock"
SERVING_LOCK = "getaway-serving.lock"
# Followed by the fingerprint of a database that has been served from this folder.
SERVED = "getaway-served-"
SUPERVISOR = "getaway-supervisord"
_WORKING = (START_LOCK, f"{SERVED}*", f"{SUPERVISOR}.*", "beat-schedule*", "getaway-search")
_OURS = (KEY, STATIC, BACKUPS, SERVING_LOCK, f"{SQLITE}*", *_WORKING)
_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def opened(default: Path, *, published: Path) -> Path:
    """From here on, whatever this process or a child of it makes is its owner's alone."""
    os.umask(_FOR_OTHERS)
    folder = Path(env.text("GETAWAY_DATA", str(default))).expanduser().resolve()
    if folder.is_relative_to(published):
        raise env.misconfigured("GETAWAY_DATA", f"must be outside {published}, which is served")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        found = list(folder.iterdir())
    except OSError as error:
        raise env.misconfigured("GETAWAY_DATA", f"cannot be used as a folder ({error})") from error
    ours = [path for path in found if any(map(path.match, _OURS))]
    is_shared = folder.stat().st_mode & stat.S_ISVTX or str(folder) == os.environ.get("HOME")
    for path in [*ours, folder] if ours == found and not is_shared else ours:
        # Another user's file, or one on a USB stick, may have no mode that this user can set.
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & _FOR_OTHERS:
                path.chmod(mode & ~_FOR_OTHERS)
    return folder


def kept_key(folder: Path) -> str | None:
    path = folder / KEY
    return path.read_text(encoding="utf-8").strip() if path.exists() else None


def kept_or_new_key(folder: Path) -> str:
    if kept_key(folder) is None:
        # Written whole and then linked, so processes that start together agree on one key.
        draft = _draft(folder, secrets.token_urlsafe(50))
        try:
            with suppress(FileExistsError):
                os.link(draft, folder / KEY)
        except OSError:  # A USB stick's file system may have no links.
            draft.replace(folder / KEY)
        draft.unlink(missing_ok=True)
    return kept_key(folder) or ""


def replace_key(folder: Path, key: str) -> None:
    _draft(folder, key).replace(folder / KEY)


def _draft(folder: Path, key: str) -> Path:
    with tempfile.NamedTemporaryFile("wb", prefix=KEY, dir=folder, delete=False) as file:
        file.write(key.encode())
    return Path(file.name)
