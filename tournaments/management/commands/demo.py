from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from games import door
from games.errors import RefusedError
from tournaments.clubs.example import fill_empty_site


class Command(BaseCommand):
    help = "Fill an empty site with an example club, and a tournament that bots play now."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        door.stop_background_tasks()
        try:
            club = fill_empty_site()
        except RefusedError as refusal:
            raise CommandError(f"{refusal} Point GETAWAY_DATA at a new folder.") from refusal
        self.stdout.write(f"The example club is at {club.get_absolute_url()}")
