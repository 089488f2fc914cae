"""Calling a player to their online table, on whichever page they are."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.models import Room
from tournaments.models import EntryStatus, Event, Status, Venue

_LISTEN_FROM = timedelta(hours=1)
_OVERDUE_AFTER = timedelta(days=2)


def room_awaiting(user: User) -> Room | None:
    return Room.objects.filter(
        closed_at=None,
        event_table__seats__entry__user=user,
        event_table__seats__entry__status=EntryStatus.IN,
        event_table__seats__is_absent=False,
    ).last()


def poll_seconds(event: Event) -> int:
    """Longer in a large event, so that all its pages together ask at a bearable rate."""
    return 2 + event.capacity // 125


def long_overdue() -> Q:
    """Events that nobody came back to start."""
    return Q(status=Status.OPEN, starts_at__lt=timezone.now() - _OVERDUE_AFTER)


def template_context(request: HttpRequest) -> dict[str, Any]:
    """`call_seconds` is how often a page asks for this person's table, or 0 if it need not."""

    def call_seconds() -> int:
        if not isinstance(user := getattr(request, "user", None), User):
            return 0
        soon = Q(status=Status.OPEN, starts_at__lte=timezone.now() + _LISTEN_FROM) & ~long_overdue()
        entered = Event.objects.filter(
            entries__user=user, entries__status=EntryStatus.IN, venue=Venue.ONLINE
        )
        return min(map(poll_seconds, entered.filter(soon | Q(status=Status.RUNNING))), default=0)

    return {"call_seconds": call_seconds}
