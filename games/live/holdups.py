"""A room whose lock stays taken. Others pass it by, and its clock does not count meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import OperationalError, connection, transaction

from games import waits
from games.live.table import LiveTable
from games.models import Holdup, Room

_PASSING_SECONDS = 0.25
_SLOW_SECONDS = 3


def note(room_id: int) -> None:
    Holdup.objects.bulk_create([Holdup(room_id)], ignore_conflicts=True)


def note_if_slow(table: LiveTable, began_at: float) -> None:
    """Once a change is committed. If its process hung, the turn that it began may be over."""
    is_slow = time.monotonic() - began_at > _SLOW_SECONDS and waits.limits_now()
    if is_slow and table.running and table.running.game.deadline:
        note(table.room.pk)


def is_noted(room_id: int) -> bool:
    return Holdup.objects.filter(pk=room_id).exists()


def is_locked(room_id: int) -> bool:
    room = Room.objects.filter(pk=room_id).values_list("pk")
    with transaction.atomic():
        return not room.select_for_update(no_key=True, skip_locked=True) and room.exists()


@contextmanager
def unless_stuck(*, noting: int | None = None, seconds: float = _PASSING_SECONDS) -> Iterator[None]:
    """For one room's part of work that will come round again. If it is stuck, that is undone.

    `noting` is that room, if its players' time is at stake.
    """
    undoable = transaction.atomic() if connection.in_atomic_block else nullcontext()
    try:
        with waits.for_locks(seconds), undoable:
            yield
    except OperationalError as error:
        if not waits.is_held_up(error):
            raise
        if noting:
            note(noting)
