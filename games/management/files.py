import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.core.management import CommandError

_PIECE = 2**20


def read_input(file: str, max_bytes: int) -> bytes:
    with opened_input(file, max_bytes) as source:
        return source.read()


@contextmanager
def opened_input(file: str, max_bytes: int) -> Iterator[IO[bytes]]:
    """A command's input file, or standard input for "-". It can be read more than once."""
    with ExitStack() as stack:
        try:
            source: IO[bytes] = (
                sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            )
            if file == "-" or not Path(file).is_file():
                source = _copied(source, stack.enter_context(tempfile.TemporaryFile()), max_bytes)
            size = source.seek(0, 2)
            source.seek(0)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        if size > max_bytes:
            raise CommandError(f"{file} is over the limit of {max_bytes // 1_000_000} MB.")
        yield source


def _copied(pipe: IO[bytes], copy: IO[bytes], max_bytes: int) -> IO[bytes]:
    while copy.tell() <= max_bytes and (piece := pipe.read(_PIECE)):
        copy.write(piece)
    return copy
