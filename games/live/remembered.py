"""A table as this process last left it, so that the next move need not read it all again.

The database stays the truth: a remembered table is used only if its room's version shows that
nothing has changed since.
"""

import threading
import time
from collections import OrderedDict

from games.live.table import ChangingTable, LiveTable

# Tables move in turn, so if there were more than this, none would still be here for its next move.
_MOST_TABLES = 4000
_SECONDS = 300

_tables: OrderedDict[int, tuple[float, LiveTable]] = OrderedDict()
_guard = threading.Lock()


def has(room_id: int) -> bool:
    return room_id in _tables


def take(room_id: int) -> ChangingTable | None:
    """It is forgotten until it is kept again, so a change that fails leaves nothing behind."""
    with _guard:
        _kept_at, kept = _tables.pop(room_id, (0, None))
    if kept is None:
        return None
    return ChangingTable(kept.room, kept.members, kept.deal, home_members=kept.home_members)


def keep(table: LiveTable) -> None:
    if table.running:
        now = time.monotonic()
        with _guard:
            _tables.pop(table.room.pk, None)
            _tables[table.room.pk] = now, table
            while len(_tables) > _MOST_TABLES or next(iter(_tables.values()))[0] < now - _SECONDS:
                _tables.popitem(last=False)
