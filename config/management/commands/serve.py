import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts import first_admin
from config.environment import network_addresses
from config.ops.preparing import prepare

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate the database, prepare static files and serve the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        prepare()
        admin_path = first_admin.invitation_path()
        # SQLite's stays open: when its last connection closes, it rewrites the whole log.
        if connection.vendor != "sqlite":
            connection.close()

        _allow_many_sockets()
        # Importing Daphne installs its event loop, which no other command wants.
        from config.server import SiteServer

        server = SiteServer(host, port, lambda bound: self._announce(host, bound, admin_path))
        server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another with --host or --port.")

    def _announce(self, host: str, port: int, admin_path: str | None) -> None:
        shared = network_addresses() if host in EVERY_INTERFACE else []
        name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        if shared:
            settings.NETWORK_ORIGIN = f"http://{shared[0]}:{port}"
        origin = settings.PUBLIC_ORIGIN or f"http://{name}:{port}"
        lines = [f"Getaway is running at {origin}/"]
        lines += [f"Others on your network can open http://{ip}:{port}/" for ip in shared]
        if admin_path:
            lines.append(f"Make the first admin with this one-time link: {origin}{admin_path}")
        if not settings.EMBEDDED:
            lines.append("Timers and bots need the workers too, which `getaway up` starts.")
        lines.append(f"Data is kept in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is a soft one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
