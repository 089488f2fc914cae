"""Changes to a person, which every table that shows them must learn of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from accounts.models import User
from games.live.changes import changing_table
from games.models import Room


@contextmanager
def changing(user: User) -> Iterator[list[int]]:
    """Yields the ids of the rooms that show them, locked, and then publishes each."""
    shown_in = {
        *user.memberships.filter(left_at=None).values_list("room", flat=True),
        *user.seats.filter(game__finished_at=None).values_list("game__room", flat=True),
        *user.named_rooms.filter(closed_at=None).values_list("pk", flat=True),
    }
    with transaction.atomic():
        # Rooms before their rows, as a move takes them; the other way round would deadlock.
        rooms = Room.objects.filter(pk__in=shown_in).select_for_update().order_by("pk")
        room_ids = list(rooms.values_list("pk", flat=True))
        yield room_ids
        for room_id in room_ids:
            with changing_table(room_id):
                pass


def lock_rooms_of(user: User) -> None:
    """Before their rows change in rooms that they have left too, so that all are taken in order.

    The locks last as long as the caller's transaction.
    """
    rooms = Room.objects.filter(pk__in=user.memberships.values("room"), closed_at=None)
    with transaction.atomic():
        list(rooms.select_for_update().order_by("pk").values_list("pk"))


def lock_a_guests_rooms(guest: User, **kwargs: Any) -> None:
    lock_rooms_of(guest)


def redraw_tables_of(user: User, **kwargs: Any) -> None:
    with changing(user):
        pass
