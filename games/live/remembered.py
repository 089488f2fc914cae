"""A table as this process last left it, so that the next move need not read it all again.

The database stays the truth. Every change to a table raises its room's version, so one statement
both takes the lock and shows whether what is remembered still stands.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games.live.table import Table, read_table
from games.models import Room

_MOST_TABLES = 2000
# Building a query takes the ORM longer than the database takes to answer it.
_LOCK = "UPDATE games_room SET version = version + 1 WHERE id = %s RETURNING code, version"

_tables: OrderedDict[str, Table] = OrderedDict()
_guard = threading.Lock()


@contextmanager
def table_for_a_move(room_id: int) -> Iterator[Table]:
    """As `locked_table`, for a caller that will either publish or raise."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(_LOCK, [room_id])
            code, version = cursor.fetchone()
        with _guard:
            kept = _tables.pop(code, None)
        if kept and kept.room.version == version - 1:
            table = Table(kept.room, kept.members, kept.deal)
            table.room.version = version
        else:
            table = read_table(Room.objects.get(pk=room_id))
        table.is_numbered = table.only_moved = True
        yield table
        transaction.on_commit(lambda: _remember(table))


def _remember(table: Table) -> None:
    if table.running:
        with _guard:
            _tables[table.room.code] = table
            if len(_tables) > _MOST_TABLES:
                _tables.popitem(last=False)
