import os
import shlex
import sys
from argparse import ArgumentParser
from configparser import ConfigParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.data_folder import SUPERVISOR
from config.ops import processes
from config.ops.preparing import prepare

MAX_WEB_PROCESSES = 64


class Command(BaseCommand):
    help = "Start the web processes, workers and beat, and restart any that dies."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="the first web process's")
        parser.add_argument("--web", type=int, default=1, help="web processes, on the next ports")

    def handle(self, *args: Any, host: str, port: int, web: int, **options: Any) -> None:
        if settings.EMBEDDED or connection.vendor != "postgresql":
            raise CommandError("`up` needs DATABASE_URL and REDIS_URL. Without them, use `serve`.")
        if sys.platform == "win32":
            raise CommandError("`up` needs Linux or macOS.")
        if not 1 <= web <= MAX_WEB_PROCESSES:
            raise CommandError(f"--web must be from 1 to {MAX_WEB_PROCESSES}, not {web}.")
        if not 1 <= port <= 65536 - web:
            raise CommandError(f"--port must be from 1 to {65536 - web}, not {port}.")
        prepare()
        path = settings.DATA_DIR / f"{SUPERVISOR}.conf"
        with path.open("w", encoding="utf-8") as file:
            _configuration(processes.commands(host, port, web)).write(file)
        os.execv(sys.executable, [sys.executable, "-m", "supervisor.supervisord", "-c", str(path)])


def _configuration(commands: dict[str, list[str]]) -> ConfigParser:
    def literal(text: object) -> str:
        return str(text).replace("%", "%%")

    config = ConfigParser(interpolation=None)
    config["supervisord"] = {
        "nodaemon": "true",
        "logfile": os.devnull,
        "logfile_maxbytes": "0",
        "pidfile": literal(settings.DATA_DIR / f"{SUPERVISOR}.pid"),
        "user": str(os.getuid()),
    }
    for name, command in commands.items():
        config[f"program:{name}"] = {
            "command": literal(shlex.join(command)),
            "directory": literal(settings.BASE_DIR),
            "environment": literal(f'GETAWAY_DATA="{settings.DATA_DIR}"'),
            "autorestart": "true",
            "startsecs": "3",
            "startretries": "100000",
            "stopwaitsecs": "20",
            "killasgroup": "true",
            "redirect_stderr": "true",
            "stdout_logfile": "/dev/stdout",
            "stdout_logfile_maxbytes": "0",
        }
    return config
