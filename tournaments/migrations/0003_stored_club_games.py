"""Takes clubs' rooms out of the lobby, and link-only clubs' games out of public view."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q, Value
from django.db.models.functions import Concat


def unlist(apps: Any, schema_editor: Any) -> None:
    events, rooms, games = (
        apps.get_model(name).objects for name in ("tournaments.Event", "games.Room", "games.Game")
    )
    events.filter(club__joining="invitation").update(is_unlisted=True)
    listed = events.filter(is_unlisted=False).values(url=Concat(Value("/e/"), F("key"), Value("/")))
    # This takes in the tables of deleted clubs, which may have been link-only.
    tables = ~Q(event_url="") & ~Q(event_url__in=listed)
    rooms.filter(tables | Q(club_room__isnull=False)).update(is_unlisted=True, is_public=False)
    private = rooms.filter(tables | Q(club_room__club__joining="invitation"))
    games.filter(room__in=private, audience="everyone").update(audience="players")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_unlisted_events"), ("games", "0007_stored_chat")]
    operations = [migrations.RunPython(unlist, migrations.RunPython.noop)]
