"""The `getaway` command: `manage.py` for an installed site. With no subcommand it serves."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper


def run(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    from django.core.management import execute_from_command_line

    # Redirected on Windows, they would be cp1252, which has no Urdu, Hindi or Punjabi.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    atexit.register(gc.freeze)  # Or leaving would walk every module's objects, several times.
    execute_from_command_line(arguments)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith(("--host", "--port", "--invite-host")):
        arguments.insert(0, "serve")
    run(["getaway", *arguments])


if __name__ == "__main__":
    main()
