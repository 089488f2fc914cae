"""When a room begins to be kept, and when it stops."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.kept import owning, telling
from games.live.changes import NoChangeError, changing_table
from games.live.holdups import unless_stuck
from games.models import Room
from games.rooms import evenings, opening

UNUSED_FOR = timedelta(days=365)
WARNING = timedelta(days=30)
# A guest may sign up the morning after, and must then wait for their mail.
REOPENED_FOR = timedelta(days=7)


def closes_at(room: Room) -> datetime:
    return room.used_at + UNUSED_FOR


def warn_of_disuse() -> None:
    """Once for each long silence."""
    now = timezone.now()
    unused = Room.objects.filter(
        is_kept=True, is_asleep=True, closed_at=None, used_at__lt=now - UNUSED_FOR + WARNING
    )
    for room in unused.filter(Q(warned_at=None) | Q(warned_at__lt=F("used_at"))):
        telling.of_disuse(room, closes_at(room))
        Room.objects.filter(pk=room.pk).update(warned_at=now)


def close_unused() -> None:
    unused = Room.objects.filter(
        is_kept=True, is_asleep=True, closed_at=None, used_at__lt=timezone.now() - UNUSED_FOR
    )
    for room_id in unused.values_list("pk", flat=True):
        with unless_stuck(), changing_table(room_id) as table:
            if not unused.filter(pk=room_id).exists():
                raise NoChangeError
            owning.close(table)


def keep_rooms_of(guest: User, account: User, **kwargs: Any) -> None:
    """Once their rows have moved. An older account may be someone else's, on a shared phone."""
    reopens = Q(closed_at__gte=timezone.now() - REOPENED_FOR, closed_because="")
    theirs = Q(closed_at=None) | reopens if guest.heir_id == account.pk else Q(closed_at=None)
    for room_id in guest.owned_rooms.filter(theirs).order_by("-id").values_list("pk", flat=True):
        with changing_table(room_id) as table:
            room = table.room
            is_welcome = room.regulars.filter(members__user=account, is_banned=False).exists()
            if not (is_welcome and opening.may_keep_another(account)):
                raise NoChangeError
            room.is_kept, room.closed_at = True, None
            room.save(update_fields=["is_kept", "closed_at"])
            if not table.people:
                evenings.put_to_sleep(table)
            owning.pass_to(table, account)
