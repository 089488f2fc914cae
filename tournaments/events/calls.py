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
_IN_CASE_IT_STARTS_EARLY = 15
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


def call_seconds(user: object) -> int:
    """How often this person's pages ask for their table, or 0 if they need not."""
    if not isinstance(user, User):
        return 0
    entered = Event.objects.filter(
        entries__user=user,
        entries__status__in=(EntryStatus.IN, EntryStatus.WAITING),
        venue=Venue.ONLINE,
        status__in=(Status.OPEN, Status.RUNNING),
    )
    soon = timezone.now() + _LISTEN_FROM
    rates = (
        poll_seconds(event)
        if event.status == Status.RUNNING or event.starts_at < soon
        else _IN_CASE_IT_STARTS_EARLY
        for event in entered.exclude(long_overdue())
    )
    return min(rates, default=0)


def template_context(request: HttpRequest) -> dict[str, Any]:
    return {"call_seconds": lambda: call_seconds(getattr(request, "user", None))}
