"""A card, stored by a single statement.

The usual way takes six round trips. Here the move is made first, by the same code, on the table
that this process remembers. One statement then locks the room, checks that it has not changed and
that the player is still signed in, and stores the move. If anything is otherwise, or the move needs
any query of its own, nothing has been stored, and the caller goes the usual way.
"""

import time
from collections.abc import Callable
from typing import NoReturn

from django.db import DEFAULT_DB_ALIAS, connections

from accounts.players import STILL_SIGNED_IN, Credential, signed_in_now
from games.errors import RefusedError
from games.live import holdups, remembered
from games.live.broadcast import tell_of
from games.live.rows import Statement, insertion, updating
from games.live.table import ChangingTable
from games.models import Game

_IF_UNCHANGED = f"""
    WITH room AS (
        UPDATE games_room SET version = version + 1
        WHERE id = %s AND code = %s AND version = %s AND EXISTS ({STILL_SIGNED_IN}) RETURNING id
    ), move AS ({{move}} WHERE EXISTS (TABLE room))
    {{game}} AND EXISTS (TABLE room)
"""


class _NeedsTheLockError(Exception):
    pass


def stored(room_id: int, credential: Credential, move: Callable[[ChangingTable], None]) -> bool:
    connection = connections[DEFAULT_DB_ALIAS]
    # SQLite has no such statement, and no round trips to save.
    if connection.vendor != "postgresql" or connection.in_atomic_block:
        return False
    if (table := remembered.take(room_id)) is None:
        return False
    table.only_moved, table.is_locked = True, False
    began_at = time.monotonic()
    try:
        with connection.execute_wrapper(_refuse_query):
            move(table)
    except (_NeedsTheLockError, RefusedError):  # A refusal may rest on a table that has changed.
        return False
    if len(table.unstored) != 1 or not _storing(table, credential).run():
        return False
    table.room.version += 1
    holdups.note_if_slow(table, began_at)
    # As after a commit: the move stands even if it cannot be told.
    connection.on_commit(lambda: tell_of(table), robust=True)
    remembered.keep(table)
    return True


def _refuse_query(*args: object) -> NoReturn:
    raise _NeedsTheLockError


def _storing(table: ChangingTable, credential: Credential) -> Statement:
    assert table.deal is not None
    room = table.room
    move, game = insertion(table.unstored.pop()), updating(table.deal.game, Game.MOVING)
    checks = [room.pk, room.code, room.version, *signed_in_now(credential)]
    return Statement(
        _IF_UNCHANGED.format(move=move.sql, game=game.sql), [*checks, *move.values, *game.values]
    )
