import os
import re
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from filelock import FileLock, Timeout

from accounts import first_admin
from config import addresses, data_folder
from config.ops.preparing import prepare
from games.live import outages

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Command(BaseCommand):
    help = "Migrate the database, prepare static files and serve the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--invite-host", default="", help="this machine's name or address in invitations"
        )

    def handle(self, *args: Any, host: str, port: int, invite_host: str, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        if settings.DEBUG and host not in LOOPBACK:
            raise CommandError(f"Tracebacks show secrets, so this site cannot listen on {host}.")
        shared = _shared_hosts(host, invite_host.lower())
        with _as_the_only_process():
            self._serve(host, port, shared)

    def _serve(self, host: str, port: int, shared: list[str]) -> None:
        prepare()
        admin_path = first_admin.invitation_path()
        # SQLite's stays open: when its last connection closes, it rewrites the whole log.
        if connection.vendor != "sqlite":
            connection.close()

        outages.name_this_process(f"{host}:{port}")
        _allow_many_sockets()
        # Importing Daphne installs its event loop, which no other command wants.
        from config.server import SiteServer

        server = SiteServer(
            host, port, lambda bound: self._announce(host, bound, shared, admin_path)
        )
        server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another with --host or --port.")

    def _announce(self, host: str, port: int, shared: list[str], admin_path: str | None) -> None:
        name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.extend([name, *shared])
        settings.NETWORK_ORIGINS = [f"http://{other}:{port}" for other in shared]
        origin = settings.PUBLIC_ORIGIN or f"http://{name}:{port}"
        lines = [f"Getaway is running at {origin}/"]
        lines += [f"Others on your network can open {other}/" for other in settings.NETWORK_ORIGINS]
        if shared:
            settings.NETWORK_ORIGIN = settings.NETWORK_ORIGINS[0]
        if len(shared) > 1 and not settings.PUBLIC_ORIGIN:
            lines.append("Invitations use the first of these. Choose another with --invite-host.")
        if admin_path and self._is_writing_a_lasting_log():
            lines.append(
                "There is no admin yet. `getaway first_admin` prints a link that makes one."
            )
        elif admin_path:
            lines.append(f"Make the first admin with this one-time link: {origin}{admin_path}")
        if settings.MOST_CONNECTIONS:
            lines.append(f"This system allows {settings.MOST_CONNECTIONS} connections at once.")
        if not settings.EMBEDDED:
            lines.append("Timers and bots need the workers too, which `getaway up` starts.")
        lines.append(f"Data is kept in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def _is_writing_a_lasting_log(self) -> bool:
        is_a_service = settings.IS_PUBLIC or "JOURNAL_STREAM" in os.environ
        return is_a_service and not self.stdout.isatty()


def _as_the_only_process() -> ExitStack:
    """Without Redis, the players on one process would not hear those on another."""
    held = ExitStack()
    if settings.EMBEDDED and settings.IS_PUBLIC:
        try:
            held.enter_context(FileLock(settings.DATA_DIR / data_folder.SERVING_LOCK, timeout=2))
        except Timeout as error:
            raise CommandError(
                "This site is already running. A second process needs PostgreSQL and Redis."
            ) from error
    return held


def _shared_hosts(host: str, chosen: str) -> list[str]:
    """What others on the network can call this machine. Invitations use the first."""
    if chosen and settings.PUBLIC_ORIGIN:
        raise CommandError("Invitations use GETAWAY_URL, so leave out --invite-host.")
    if chosen and host not in EVERY_INTERFACE:
        raise CommandError("--invite-host needs --host 0.0.0.0.")
    if host not in EVERY_INTERFACE or settings.IS_PUBLIC:
        return []
    found = addresses.likeliest_first()
    if chosen and not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,252}", chosen):
        raise CommandError(f"--invite-host takes a name or an IPv4 address alone, not {chosen!r}.")
    if chosen and chosen not in found and not addresses.is_local(chosen):
        raise CommandError(f"{chosen} is a public address. Give it in GETAWAY_URL.")
    return list(dict.fromkeys([chosen, *found] if chosen else found))


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is a soft one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
