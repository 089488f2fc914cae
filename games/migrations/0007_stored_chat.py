"""Stored chat does not say who could be there, so it is for those known to have been."""

from typing import Any

from django.db import migrations
from django.db.models import Min
from django.utils import timezone


def keep_chat_from_latecomers(apps: Any, schema_editor: Any) -> None:
    now, players = timezone.now(), apps.get_model("games.Player").objects
    spoken_in = apps.get_model("games.ChatMessage").objects.values("room")
    rooms = apps.get_model("games.Room").objects.filter(pk__in=spoken_in)
    rooms.update(widened_at=now)
    for room in rooms:
        spoke = dict(room.messages.values_list("author").annotate(Min("sent_at")))
        seats = players.filter(game__room=room).order_by()
        played = dict(seats.values_list("member").annotate(Min("game__started_at")))
        # The first position is that of whoever opened the room and has been in it since.
        for member in room.members.filter(bot="").exclude(position=1, barred_until=None):
            known_since = min(spoke.get(member.pk, now), played.get(member.pk, now))
            if member.barred_until and member.left_at is None:
                known_since = max(known_since, min(member.barred_until, now))
            if missed := room.messages.filter(sent_at__lt=known_since).order_by("sent_at").last():
                first = room.messages.earliest("sent_at")
                member.unheard = [[str(first.sent_at), str(missed.sent_at)]]
                member.save(update_fields=["unheard"])


class Migration(migrations.Migration):
    dependencies = [("games", "0006_unlisted_rooms_and_earshot")]
    operations = [migrations.RunPython(keep_chat_from_latecomers, migrations.RunPython.noop)]
