from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.celery import app
from config.ops.processes import ROLES, celery_arguments


class Command(BaseCommand):
    help = "Run one of the Celery workers, or beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=ROLES)
        parser.add_argument("--concurrency", type=int, default=1, choices=range(1, 65), metavar="N")

    def handle(self, *args: Any, role: str, concurrency: int, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Workers need REDIS_URL. Without it, `serve` does their work.")
        app.start(["--quiet", *celery_arguments(role, concurrency), "-l", settings.LOG_LEVEL])
