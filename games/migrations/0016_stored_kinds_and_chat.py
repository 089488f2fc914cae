"""Gives each stored room its kind, and each message the day from which it is kept."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q, Value
from django.db.models.functions import Greatest


def name_kinds(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("games.Room").objects
    # The first that fits.
    for kind_name, signs in {
        "ranked": Q(is_ranked=True),
        "ladder": Q(is_ladder=True),
        "event_table": ~Q(event_url=""),
        "lesson": ~Q(lesson=""),
        "club": Q(is_unlisted=True),
        "practice": Q(named_by=None, name_is_fixed=False, is_public=False),
    }.items():
        rooms.filter(signs, kind_name="casual").update(kind_name=kind_name)
    rooms.filter(kind_name="club").update(is_unlisted=False)
    apps.get_model("games.Member").objects.filter(room__kind_name="lesson").update(is_host=False)


def date_chat(apps: Any, schema_editor: Any) -> None:
    """A site with no switches has never deleted chat, so all of it is kept from today."""
    if switches := apps.get_model("accounts.Switches").objects.first():
        since = Greatest(F("sent_at"), Value(switches.retention_from))
        apps.get_model("games.ChatMessage").objects.update(kept_from=since)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_room_kinds"),
        ("accounts", "0002_moderation"),
        ("tournaments", "0003_stored_club_games"),
    ]
    operations = [migrations.RunPython(name_kinds), migrations.RunPython(date_chat)]
