"""The one way to change a room: whatever is done in here is locked, numbered and published."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import connection, transaction
from django.utils import timezone

from accounts.queries import Repeated
from games import waits
from games.live import holdups, remembered, two_tables
from games.live.broadcast import tell_of
from games.live.table import ChangingTable, read_room
from games.models import Member, Room

# One statement takes the lock, numbers the change and shows whether a remembered table still
# stands. The ORM needs three, and has no RETURNING.
_LOCK = Repeated(
    "UPDATE games_room SET version = version + 1 WHERE id = %s RETURNING code, version"
)
_LOCK_SECONDS = 2

_being_changed: ContextVar[frozenset[int]] = ContextVar("being_changed", default=frozenset())


class NoChangeError(Exception):
    """Raise it to leave `changing_table` quietly. The block is undone, and nobody is told."""


@contextmanager
def changing_table(room_id: int, *, by_a_move: bool = False) -> Iterator[ChangingTable]:
    """Any exception undoes the whole block. Members are told once the change is committed.

    A change `by_a_move` starts from the remembered table, and redraws only what a move can alter.
    """
    began_at = time.monotonic()
    with suppress(NoChangeError), transaction.atomic():
        with _only_once(room_id):
            table = _lock(room_id, by_a_move=by_a_move)
            yield table
            if not (by_a_move and table.running):
                _mind_the_other_table(table)
        transaction.on_commit(lambda: holdups.note_if_slow(table, began_at), robust=True)
        # The change is stored whatever happens here; a heartbeat makes up for a lost update.
        transaction.on_commit(lambda: tell_of(table), robust=True)
        if by_a_move:
            transaction.on_commit(lambda: remembered.keep(table))


def _mind_the_other_table(table: ChangingTable) -> None:
    """Each of a room's tables shows the other's people, and their games are in one tally."""
    if table.is_split:
        _bring_second_table_up(table)
    elif table.room.parent_id and (table.departed or table.just_dealt or table.steps):
        # Its lock comes before this one, so it must wait for the commit.
        parent_id, was_used = table.room.parent_id, table.just_dealt
        transaction.on_commit(lambda: bring_room_up(parent_id, was_used=was_used), robust=True)
    table.name_deputies()


def bring_room_up(room_id: int, *, was_used: bool = False) -> None:
    """To date with its second table."""
    with changing_table(room_id) as table:
        if was_used:
            table.room.used_at = timezone.now()
            table.room.save(update_fields=["used_at"])


def _bring_second_table_up(table: ChangingTable) -> None:
    seated: dict[int | None, Member] = {}
    if room := two_tables.second_table_of(table.room):
        with changing_table(room.pk) as second:
            two_tables.share_settings(table.room, second.room)
            for double in second.people:
                two_tables.follow_line(double, second.home_row(double))
            seated = {double.stands_for_id: double for double in second.people}
            second.notices += [
                notice._replace(only_for=seated[notice.only_for.pk])
                for notice in table.notices
                if notice.only_for and notice.only_for.pk in seated and not notice.about
            ]
    # Someone who is out of the second table, but not out of the room, is back at the first.
    for member in table.members:
        if member.is_at_second_table and member.pk not in seated:
            member.is_at_second_table = False
            member.save(update_fields=["is_at_second_table"])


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
    with waits.for_row((Room, room_id), _LOCK_SECONDS), connection.cursor() as cursor:
        cursor.execute(_LOCK, [room_id])
        if (row := cursor.fetchone()) is None:
            raise Room.DoesNotExist
    code, version = row
    table = remembered.take(room_id)
    if by_a_move and table and (table.room.code, table.room.version) == (code, version - 1):
        table.room.version = version
    else:
        table = ChangingTable.load(read_room(room_id))
    table.only_moved = by_a_move
    return table
