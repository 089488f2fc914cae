import re
from itertools import count
from typing import Any

from django.db import migrations
from django.db.models import F, Q

SHOWN_WITH_A_REASON = ("mute", "remove")
SHOWN = (*SHOWN_WITH_A_REASON, "unmute", "readmit", "hide", "unhide")


def copy_from_the_staff_log(apps: Any, schema_editor: Any) -> None:
    log = apps.get_model("accounts", "StaffAction").objects.exclude(room_code="").order_by("id")
    users = apps.get_model("accounts", "User").objects
    staff = {user.pk for user in users.filter(Q(is_moderator=True) | Q(is_superuser=True))}
    members = apps.get_model("games", "Member").objects
    for action in log.filter(deed__in=SHOWN, target__isnull=False):
        if member := members.filter(room__code=action.room_code, user=action.target_id).first():
            apps.get_model("games", "Measure").objects.create(
                member=member,
                deed=action.deed,
                by_staff=action.actor_id in staff,
                reason=action.reason if action.deed in SHOWN_WITH_A_REASON else "",
                at=action.at,
            )
    for action in log.filter(deed="close"):
        apps.get_model("games", "Room").objects.filter(code=action.room_code).update(
            closed_because=action.reason, closed_by_staff=action.actor_id in staff, notice=""
        )


def rename_games_from_before_signing_up(apps: Any, schema_editor: Any) -> None:
    """An account that is older than a guest's games was signed in to, and they keep their name."""
    players = apps.get_model("games", "Player").objects
    as_guest = players.filter(user__is_guest=False, game__started_at__lt=F("user__date_joined"))
    names = as_guest.exclude(name="").exclude(name=F("user__username")).order_by()
    for user_id, name, former in set(names.values_list("user", "user__username", "name")):
        for player in players.filter(user=user_id, name=former):
            others = players.filter(game=player.game_id).exclude(pk=player.pk)
            taken = {other.name.casefold() for other in others}
            candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
            player.name = next(each for each in candidates if each.casefold() not in taken)
            player.save(update_fields=["name"])
        members = apps.get_model("games", "Member").objects
        members.filter(user=user_id, name=former, left_at__isnull=False).update(name=name)
        rooms = apps.get_model("games", "Room").objects
        for room in rooms.filter(named_by=user_id, name__contains=former, name_is_fixed=False):
            room.name = name.join(re.split(rf"(?<!\w){re.escape(former)}(?!\w)", room.name))[:40]
            room.save(update_fields=["name"])


class Migration(migrations.Migration):

    dependencies = [
        ("accounts", "0005_languages"),
        ("games", "0009_partings_and_measures"),
    ]

    operations = [
        migrations.RunPython(copy_from_the_staff_log, migrations.RunPython.noop),
        migrations.RunPython(rename_games_from_before_signing_up, migrations.RunPython.noop),
    ]
