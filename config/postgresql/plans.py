"""Has the server keep the plan of each `Repeated` statement, for as long as the connection lasts.

It is done in SQL, and not by the driver, so that a statement can share a message with its limits.
"""

from itertools import count
from typing import Any

import psycopg
from psycopg import sql

from accounts.queries import Repeated


class Plans:
    """Of one connection."""

    def __init__(self, connection: psycopg.Connection[Any], server_pid: int) -> None:
        # A pooler greets its clients with a number of its own. Behind one, the next transaction
        # may be on a server connection that has prepared nothing.
        self._can_be_kept = connection.info.backend_pid == server_pid
        self._connection = connection
        self._calls: dict[str, str] = {}

    def lacks(self, query: Repeated) -> bool:
        return self._can_be_kept and query.name not in self._calls

    def preparation(self, query: Repeated, values: Any) -> str:
        numbers = count(1)
        places = tuple(
            f"${next(numbers)}" if kind else sql.quote(value, self._connection)
            for kind, value in zip(query.types, values, strict=True)
        )
        return f"PREPARE {query.name}{_listed([*filter(None, query.types)])} AS {query % places}"

    def note(self, query: Repeated) -> None:
        places = ["%s" for kind in query.types if kind]
        self._calls[query.name] = f"EXECUTE {query.name}{_listed(places)}"

    def call(self, query: Repeated, values: Any) -> tuple[str, Any]:
        if not self._can_be_kept:
            return query, values
        varying = [value for kind, value in zip(query.types, values, strict=True) if kind]
        return self._calls[query.name], varying


def _listed(items: list[str]) -> str:
    return f"({', '.join(items)})" if items else ""
