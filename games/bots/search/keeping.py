"""Where the compiled search is kept, and getting it there. This module does not load numba."""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    with suppress(RuntimeError):  # A service's user may have no home.
        yield Path("~/.cache/getaway").expanduser()
    if data := os.environ.get("GETAWAY_DATA"):
        yield Path(data, "getaway-search")


@cache
def folder() -> Path | None:
    """Numba notices a change to a function's own file only, so each source gets its own folder.

    None if nowhere can be written to. Each process must then compile for itself.
    """
    name = _digest(b"".join(path.read_bytes() for path in _SOURCES))
    for place in _places():
        with suppress(OSError):
            (place / name).mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=place / name).close()
            return place / name
    return None


@cache
def _mark() -> Path | None:
    """Its name follows from what would make numba compile the same source again."""
    files = [(str(path), path.stat().st_mtime) for path in _SOURCES]
    made_by = (files, sys.version, version("numba"), platform.machine())
    return kept / f"whole-{_digest(repr(made_by).encode())}" if (kept := folder()) else None


def is_to_be_compiled() -> bool:
    mark = _mark()
    return mark is not None and not mark.exists()


def note_compiled() -> None:
    if mark := _mark():
        with suppress(OSError):
            mark.touch()


@contextmanager
def alone(lock: str = "lock") -> Iterator[None]:
    """Processes that compile at the same time waste the work, and can muddle the cache."""
    with ExitStack() as stack:
        if kept := folder():
            with suppress(OSError):
                stack.enter_context(FileLock(kept / lock))
        yield


def compile_elsewhere() -> None:
    """Compiling leaves much memory behind, so it is done by a process that then ends."""
    if not is_to_be_compiled():
        return
    with alone("compiler"):
        if is_to_be_compiled():
            # It ends early if its input closes, which is to say that this process has died.
            with subprocess.Popen(
                [sys.executable, "-m", "games.bots.search.warming"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                cwd=Path(__file__).resolve().parents[3],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            ) as compiler:
                compiler.wait()
