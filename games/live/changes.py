"""The one way to change a room: whatever is done in here is locked, numbered and published."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import connection, transaction

from games.live import remembered
from games.live.broadcast import tell_of
from games.live.table import ChangingTable
from games.models import Room

# One statement takes the lock, numbers the change and shows whether a remembered table still
# stands. The ORM needs three, and has no RETURNING.
_LOCK = "UPDATE games_room SET version = version + 1 WHERE id = %s RETURNING code, version"

_being_changed: ContextVar[frozenset[int]] = ContextVar("being_changed", default=frozenset())


class NoChangeError(Exception):
    """Raise it to leave `changing_table` quietly. The block is undone, and nobody is told."""


@contextmanager
def changing_table(room_id: int, *, by_a_move: bool = False) -> Iterator[ChangingTable]:
    """Any exception undoes the whole block. Members are told once the change is committed.

    A change `by_a_move` starts from the remembered table, and redraws only what a move can alter.
    """
    with suppress(NoChangeError), transaction.atomic():
        with _only_once(room_id):
            table = _lock(room_id, by_a_move=by_a_move)
            yield table
        # The change is stored whatever happens here; a heartbeat makes up for a lost update.
        transaction.on_commit(lambda: tell_of(table), robust=True)
        if by_a_move:
            transaction.on_commit(lambda: remembered.keep(table))


@contextmanager
def _only_once(room_id: int) -> Iterator[None]:
    """An outer table would be published last, and would show the room as it no longer is."""
    if room_id in _being_changed.get():
        raise RuntimeError("This room is already being changed: pass its table down instead.")
    token = _being_changed.set(_being_changed.get() | {room_id})
    try:
        yield
    finally:
        _being_changed.reset(token)


def _lock(room_id: int, *, by_a_move: bool) -> ChangingTable:
    with connection.cursor() as cursor:
        cursor.execute(_LOCK, [room_id])
        if (row := cursor.fetchone()) is None:
            raise Room.DoesNotExist
    code, version = row
    kept = remembered.take(code)
    if by_a_move and kept and kept.room.version == version - 1:
        table = ChangingTable(kept.room, kept.members, kept.deal)
        table.room.version = version
    else:
        table = ChangingTable.load(Room.objects.get(pk=room_id))
    table.only_moved = by_a_move
    return table
