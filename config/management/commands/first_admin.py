from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts import first_admin


class Command(BaseCommand):
    help = "Print a one-time link that makes the first admin. Give it the site's variables."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            path = first_admin.invitation_path()
        except DatabaseError as error:
            raise CommandError(
                f"No site was found ({str(error).splitlines()[0]}). Start it first, and give "
                "this command the same GETAWAY_DATA and DATABASE_URL."
            ) from error
        if not path:
            raise CommandError("This site already has an admin.")
        if not settings.PUBLIC_ORIGIN:
            self.stderr.write("Put this after the site's address:", str)
        self.stdout.write(f"{settings.PUBLIC_ORIGIN}{path}")
