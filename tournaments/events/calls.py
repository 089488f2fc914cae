"""Calling a player to their online table, on whichever page they are."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.queries import FromNow, built_once
from games.door import Call
from games.models import Room
from tournaments.models import Entry, EntryStatus, Event, Seat, Status, Table, Venue

_OVERDUE_AFTER = timedelta(days=2)


def long_overdue() -> Q:
    """Events that nobody came back to start."""
    return Q(status=Status.OPEN, starts_at__lt=FromNow(-_OVERDUE_AFTER))


@built_once
def _entrants_among(user_ids: Collection[int]) -> QuerySet[Entry, Any]:
    ahead = Event.objects.filter(venue=Venue.ONLINE, status__in=(Status.OPEN, Status.RUNNING))
    entered = Entry.objects.filter(
        user__in=user_ids,
        status__in=(EntryStatus.IN, EntryStatus.WAITING),
        event__in=ahead.exclude(long_overdue()),
    )
    return entered.values_list("user", flat=True)


@built_once
def _open_tables_of(entrants: Collection[int]) -> QuerySet[Seat, Any]:
    """Not a join: just after a release, PostgreSQL would take the open rooms to be few."""
    its_table = Table.objects.filter(pk=OuterRef("table"), room__closed_at=None).order_by()
    seats = Seat.objects.filter(
        entry__user__in=entrants, entry__status=EntryStatus.IN, is_absent=False
    ).annotate(open_room=Subquery(its_table.values("room")))
    awaited = seats.filter(open_room__isnull=False).order_by("open_room")
    return awaited.values_list("entry__user", "open_room")


@built_once
def _rooms(room_ids: Collection[int]) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=room_ids)


def calls_to(user_ids: Collection[int]) -> Iterator[tuple[int, Call | None]]:
    """An entrant always listens, as an organiser may start early."""
    entrants = set(_entrants_among(user_ids))
    yield from ((user_id, None) for user_id in entrants)
    # Of two events at once, the newer table.
    awaited = dict(_open_tables_of(entrants))
    calls = {room.pk: _call_to(room) for room in _rooms(set(awaited.values()))}
    yield from ((user_id, calls[room_id]) for user_id, room_id in awaited.items())


def _call_to(room: Room) -> Call:
    text = _("Your tournament table is open: %(name)s.") % {"name": room.title}
    return Call(room.get_absolute_url(), text, _("Go to your table"))
