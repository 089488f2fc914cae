"""A table as this process last left it, so that the next move need not read it all again.

The database stays the truth: a remembered table is used only if its room's version shows that
nothing has changed since.
"""

import threading
from collections import OrderedDict

from games.live.table import LiveTable

_MOST_TABLES = 2000

_tables: OrderedDict[str, LiveTable] = OrderedDict()
_guard = threading.Lock()


def take(code: str) -> LiveTable | None:
    with _guard:
        return _tables.pop(code, None)


def keep(table: LiveTable) -> None:
    if table.running:
        with _guard:
            _tables[table.room.code] = table
            if len(_tables) > _MOST_TABLES:
                _tables.popitem(last=False)
