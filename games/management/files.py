import sys
from pathlib import Path

from django.core.management import CommandError


def read_input(file: str, max_bytes: int) -> bytes:
    """A command's input file, or standard input for "-"."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            content = source.read(max_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    if len(content) > max_bytes:
        raise CommandError(f"{file} is over the limit of {max_bytes // 1_000_000} MB.")
    return content
