"""Tells those who are still at an online table that its event is over, or is on again."""

from django.db.models import QuerySet

from accounts.queries import built_once, first
from games.door import changing_table
from games.models import Room
from tournaments.models import Event, Status


def ending_at(room: Room) -> str:
    """By the room's address for its event, which outlasts a round that is taken back."""
    key = room.event_url.strip("/").rpartition("/")[2]
    return first(_ending_of(key)) or ""


@built_once
def _ending_of(key: str) -> QuerySet[Event, str]:
    over = Event.objects.filter(key=key, status__in=(Status.FINISHED, Status.CANCELLED))
    return over.values_list("status", flat=True)


def tell_tables(event: Event) -> None:
    """Hold the event's lock. Each is drawn again after the commit."""
    watched = Room.objects.filter(
        event_url=event.get_absolute_url(),
        members__user__isnull=False,
        members__online=True,
        members__left_at=None,
    )
    for room_id in sorted(set(watched.values_list("pk", flat=True))):
        with changing_table(room_id):
            pass
