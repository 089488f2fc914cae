"""Cards, stored by a statement each, and all that are waiting in one round trip.

The usual way takes six for each card. Here the move is made first, by the same code, on the table
that this process remembers. One statement then locks the room, checks that it has not changed and
that the player is still signed in, and stores the move. If anything is otherwise, or the move needs
any query of its own, nothing has been stored, and the caller goes the usual way.
"""

import logging
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, NoReturn

from django.db import DEFAULT_DB_ALIAS, IntegrityError, OperationalError, connections

from accounts.players import STILL_SIGNED_IN, Credential, signed_in_now
from accounts.queries import Repeated
from games import waits
from games.live import holdups, remembered
from games.live.broadcast import tell_of
from games.live.rows import Statement, insertion, updating
from games.live.table import ChangingTable
from games.models import Game

logger = logging.getLogger(__name__)

# A room that is locked is passed by, as the other tables' cards would wait for it too.
_IF_UNCHANGED = f"""
    WITH room AS (
        UPDATE games_room SET version = version + 1 WHERE id = (
            SELECT id FROM games_room WHERE id = %s AND code = %s AND version = %s
            AND EXISTS ({STILL_SIGNED_IN}) FOR NO KEY UPDATE SKIP LOCKED
        ) RETURNING id
    ), move AS ({{move}} WHERE EXISTS (TABLE room))
    {{game}} AND EXISTS (TABLE room)
"""
_LOCK_SECONDS = 0.1
# SQLite has no such statement, and no round trips to save.
_HAS_THE_STATEMENT = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


class Card(NamedTuple):
    room_id: int
    credential: Credential
    play: Callable[[ChangingTable], None]


class _NeedsTheLockError(Exception):
    pass


def is_worth_trying(room_id: int) -> bool:
    return _HAS_THE_STATEMENT and remembered.has(room_id)


def store(cards: Sequence[Card]) -> list[bool]:
    """Says of each whether it was stored. For PostgreSQL, and outside any transaction."""
    connection, began_at = connections[DEFAULT_DB_ALIAS], time.monotonic()
    with connection.execute_wrapper(_refuse_query):
        tables = {card: table for card in cards if (table := _table_after(card))}
    rows = _rows_changed_by([_storing(table, card.credential) for card, table in tables.items()])
    stored = [card for card, changed in zip(tables, rows, strict=True) if changed]
    for table in map(tables.__getitem__, stored):
        _follow_up(table, began_at)
    return [card in stored for card in cards]


def _table_after(card: Card) -> ChangingTable | None:
    if (table := remembered.take(card.room_id)) is None:
        return None
    table.only_moved, table.is_locked = True, False
    try:
        card.play(table)
    except Exception:
        # A refusal may rest on a table that has changed. A fault will show for its sender alone.
        return None
    return table if len(table.unstored) == 1 else None


def _refuse_query(*args: object) -> NoReturn:
    raise _NeedsTheLockError


def _storing(table: ChangingTable, credential: Credential) -> Statement:
    assert table.deal is not None
    room = table.room
    move, game = insertion(table.unstored.pop()), updating(table.deal.game, Game.MOVING)
    checks = [room.pk, room.code, room.version, *signed_in_now(credential)]
    return Statement(_sql(move.sql, game.sql), [*checks, *move.values, *game.values])


@cache
def _sql(move: str, game: str) -> Repeated:
    return Repeated(_IF_UNCHANGED.format(move=move, game=game))


def _rows_changed_by(statements: list[Statement]) -> list[int]:
    if not statements:
        return []
    try:
        with waits.for_locks(_LOCK_SECONDS), connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(statements[0].sql, [each.values for each in statements])
            return [cursor.rowcount, *(cursor.rowcount for _ in iter(cursor.nextset, None))]
    except (IntegrityError, OperationalError) as error:
        if isinstance(error, OperationalError) and not waits.is_held_up(error):
            raise
        return [0] * len(statements)  # They are one transaction.


def _follow_up(table: ChangingTable, began_at: float) -> None:
    table.room.version += 1
    try:
        holdups.note_if_slow(table, began_at)
        tell_of(table)
    except Exception:
        logger.exception("A move stands, but could not be told. The roll call will send its table.")
    remembered.keep(table)
