"""The `getaway` command: `manage.py` for an installed site. With no subcommand it serves."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    from django.core.management import execute_from_command_line

    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith(("--host", "--port")):
        arguments.insert(0, "serve")
    execute_from_command_line(["getaway", *arguments])


if __name__ == "__main__":
    main()
