"""Each wait has a limit, against the real PostgreSQL, PgBouncer, Redis and search process."""

import asyncio
import signal
import time
from contextlib import ExitStack

import psycopg
import pytest
import redis
from django.db import NotSupportedError, OperationalError
from django.db.utils import ConnectionHandler

from accounts.queries import Repeated
from config import environment, layer
from config.postgresql import base
from games import waits
from games.bots import helper
from tests.support.processes import Redis, running_pgbouncer, wait_until
from tests.support.relay import running_relay

PLENTY = waits.Limits(lock=60, statement=60, idle=60)
TAKE = "SELECT pg_try_advisory_xact_lock(2)"
SHOW = "SELECT current_setting('lock_timeout'), current_setting('statement_timeout')"


@pytest.fixture
def connect(monkeypatch, django_db_blocker):
    """Opens a connection as the site's settings would."""

    def connect(url):
        monkeypatch.setenv("DATABASE_URL", url)
        databases = {"default": {}, "limited": environment.database(None)}
        link = ConnectionHandler(databases)["limited"]
        stack.callback(link.close_pool)
        stack.callback(link.close)
        return link

    with ExitStack() as stack, django_db_blocker.unblock():
        stack.callback(waits.set_limits, None)
        yield connect


def ask(link, sql):
    with link.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()


def test_locks_statements_and_idle_transactions_have_limits_through_pgbouncer(
    postgres, connect, monkeypatch
):
    with (
        psycopg.connect(postgres.new_database("waits"), autocommit=True) as direct,
        running_pgbouncer(postgres) as pooler,
    ):
        link = connect(pooler.url("waits"))
        assert ask(link, SHOW) == ("0", "0")  # As for a migration or a backup.
        waits.set_limits(PLENTY)
        assert ask(link, SHOW) == ("1min", "1min")

        direct.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(OperationalError) as raised, waits.for_row("stuck", 0.05):
            ask(link, "SELECT pg_advisory_xact_lock(1)")
        assert waits.is_held_up(raised.value)
        link.set_autocommit(False)
        assert ask(link, SHOW) == ("1min", "1min")
        with waits.for_row("stuck"):
            assert ask(link, SHOW) == ("10ms", "1min")
        with waits.for_row("stuck"):
            assert ask(link, SHOW) == ("5s", "1min")
        link.rollback()

        waits.set_limits(PLENTY._replace(statement=0.05))
        monkeypatch.setattr(base, "_GRACE_SECONDS", 60)
        with pytest.raises(OperationalError, match="statement timeout"):
            ask(link, "SELECT pg_sleep(60)")
        link.close()

        waits.set_limits(PLENTY._replace(idle=0.05))
        for on_waking in (link.commit, lambda: ask(link, "SELECT 1")):
            link.set_autocommit(False)
            ask(link, "SELECT pg_advisory_xact_lock(2)")
            wait_until(lambda: direct.execute(TAKE).fetchone()[0], "its lock to be freed")
            with pytest.raises(OperationalError):
                on_waking()
            link.close()


def test_a_database_that_has_hung_is_given_up_on(postgres, connect, monkeypatch):
    with running_relay(postgres) as line:
        link = connect(f"postgres://getaway@127.0.0.1:{line.port}/postgres")
        ask(link, "SELECT 1")
        line.stall()
        monkeypatch.setattr(base, "_GRACE_SECONDS", 0.1)
        waits.set_limits(PLENTY._replace(statement=0.01))
        with pytest.raises(OperationalError):
            ask(link, "SELECT 2")
        waits.set_limits(PLENTY)
        line.restore()
        link.close()
        assert ask(link, "SELECT 3") == (3,)


def test_messages_do_not_queue_behind_a_redis_that_has_hung(tmp_path, monkeypatch):
    async def story():
        channels = layer.RedisChannelLayer(hosts=[server.url])
        channel = await channels.new_channel()
        await channels.group_add("room", channel)
        server.popen.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(layer.batching, "LONGEST_WAIT_SECONDS", 0.1)
            calls = [channels.group_send("other", {"type": "lost"}) for _ in range(20)]
            failures = await asyncio.gather(*calls, return_exceptions=True)
        assert {type(each) for each in failures} == {redis.TimeoutError}
        server.popen.send_signal(signal.SIGCONT)
        await channels.group_send("room", {"type": "heard"})
        assert await channels.receive(channel) == {"type": "heard"}
        await channels.flush()

    server = Redis(tmp_path)
    try:
        asyncio.run(story())
    finally:
        server.kill()


def test_a_search_process_that_has_hung_is_replaced_however_much_it_was_sent():
    search = helper.Helper(searches=False)
    try:
        assert search.call("builtins:len", "ab", wait=120, limit=60) == 2
        search.process.send_signal(signal.SIGSTOP)
        with pytest.raises(helper.HelperError, match="late"):
            search.call("builtins:len", "a" * 2**21, wait=1, limit=0.1)
        search.wake()
        search.process.send_signal(signal.SIGSTOP)
        search._started_at = time.monotonic() - helper.LONGEST_START
        with pytest.raises(helper.HelperError):
            search.call("builtins:len", "ab", wait=0.1, limit=0.1)
        assert search.process is None
    finally:
        search.stop()


@pytest.mark.parametrize("is_pooled", [False, True])
def test_a_repeated_statement_is_planned_once_unless_a_pooler_would_lose_the_plan(
    postgres, connect, is_pooled
):
    name = f"plans_{is_pooled:d}"
    direct = postgres.new_database(name)
    query = Repeated("SELECT %s || '%%' || %s || current_setting('lock_timeout')", [None, "text"])
    with running_pgbouncer(postgres) as pooler:
        link = connect(pooler.url(name) if is_pooled else direct)
        waits.set_limits(PLENTY)
        for text in ("one", "it's; %s $1"):
            link.set_autocommit(False)
            with link.cursor() as cursor:
                cursor.execute(query, ["5%'", text])
                assert cursor.fetchall() == [(f"5%'%{text}1min",)]
            link.rollback()
        assert ask(link, "SELECT count(*) FROM pg_prepared_statements") == (int(not is_pooled),)
        link.close()


def test_a_migration_under_a_kept_plan_fails_only_one_query(postgres, connect):
    link = connect(postgres.new_database("changed_plans"))
    query = Repeated("SELECT n FROM numbers")
    with link.cursor() as cursor:
        cursor.execute("CREATE TABLE numbers AS SELECT 7 AS n")
        cursor.execute(query, [])
        cursor.execute("ALTER TABLE numbers ALTER n TYPE bigint")
        with pytest.raises(NotSupportedError):
            cursor.execute(query, [])
    link.close()
    with link.cursor() as cursor:
        cursor.execute(query, [])
        assert cursor.fetchall() == [(7,)]
