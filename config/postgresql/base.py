"""Django's PostgreSQL backend, with the time limits of `games.waits`.

PgBouncer refuses them as startup options, and in transaction mode loses a session's settings. So
they are set for each transaction, in the same message as its first statement, which costs no round
trip. PostgreSQL runs such a message as one transaction even when no BEGIN came before it.
"""

from functools import cache
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base, operations
from psycopg.pq import TransactionStatus

from accounts.queries import Repeated
from config.postgresql.plans import Plans
from games import waits

_SETTINGS = ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout")
# A server that is running has given up by itself before this is over.
_GRACE_SECONDS = 2


@cache
def _setting(limits: waits.Limits) -> str:
    pairs = zip(_SETTINGS, limits, strict=True)
    return "".join(f"SET LOCAL {name}={round(seconds * 1000)};" for name, seconds in pairs)


class _Connection(psycopg.Connection[Any]):
    """A server that has hung keeps no limit, and its machine still answers TCP's keepalives."""

    limits_set: waits.Limits | None = None
    plans: Plans | None = None

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        if args or options or not (limits := waits.limits_now()):
            return super().wait(gen, *args, **options)
        try:
            return self._in_time(gen, limits.statement)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.pgconn.finish()  # Its answer may yet come, and be taken for the next one's.
            raise
        except psycopg.InternalError as error:
            # A transaction that was ended for idling is one more way of losing the connection.
            if self.closed:
                raise psycopg.OperationalError(str(error)) from error
            raise

    def _in_time(self, gen: Any, seconds: float) -> Any:
        try:
            return super().wait(gen, timeout=seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
        # Timed afresh, since it may be this process that hung, with its answer waiting.
        return super().wait(gen, timeout=_GRACE_SECONDS)


class _Cursor(psycopg.ClientCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        if isinstance(query, Repeated):
            query, params = self._plans_with(query, params).call(query, params)
        try:
            return self._within_limits(query, params, **options)
        except psycopg.errors.FeatureNotSupported:
            # A migration has changed a column that a kept plan returns. It would fail for ever.
            self.connection.close()
            raise

    def executemany(self, query: Any, params_seq: Any, **options: Any) -> None:
        """A `Repeated` one goes in one message, and `nextset` gives each one's result in turn."""
        if not isinstance(query, Repeated):
            super().executemany(query, params_seq, **options)
            return
        plans = self._plans_with(query, params_seq[0])
        self.execute(";".join(self.mogrify(*plans.call(query, each)) for each in params_seq))

    def _plans_with(self, query: Repeated, params: Any) -> Plans:
        link: Any = self.connection
        if link.plans is None:
            [(server_pid,)] = self._within_limits("SELECT pg_backend_pid()").fetchall()
            link.plans = Plans(link, server_pid)
        plans: Plans = link.plans
        if plans.lacks(query):
            self._within_limits(plans.preparation(query, params))
            plans.note(query)
        return plans

    def _within_limits(self, query: Any, params: Any = None, **options: Any) -> Self:
        link: Any = self.connection
        limits, status = waits.limits_now(), link.pgconn.transaction_status
        are_due = status == TransactionStatus.IDLE or (
            status == TransactionStatus.INTRANS and limits != link.limits_set
        )
        if not (limits and are_due and query and isinstance(query, str)):
            return super().execute(query, params, **options)
        link.limits_set = limits
        super().execute(_setting(limits) + query, params, **options)
        return self.set_result(len(_SETTINGS))


class _Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """A log shows the statement, and not the name of its plan."""
        if isinstance(sql, Repeated):
            return cursor.mogrify(sql, params)
        return super().last_executed_query(cursor, sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        options = settings_dict["OPTIONS"]
        options["cursor_factory"], options["pool"]["connection_class"] = _Cursor, _Connection
        super().__init__(settings_dict, *args, **kwargs)
