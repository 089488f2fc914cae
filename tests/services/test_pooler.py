"""The site behind PgBouncer in transaction mode."""

import shutil
from contextlib import ExitStack

import psycopg

from config.data_folder import STATIC
from config.ops.preparing import _MIGRATION_LOCK
from tests.support.client import Visitor
from tests.support.processes import running_pgbouncer, wait_until
from tests.support.site import READY, Site

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND pid <> pg_backend_pid()"


def test_two_machines_migrate_at_once_and_then_play(tmp_path, postgres, site):
    with ExitStack() as stack:
        pooler = stack.enter_context(running_pgbouncer(postgres))
        direct = stack.enter_context(psycopg.connect(postgres.new_database("two"), autocommit=True))
        direct.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        machines = []
        for name in ("one", "other"):
            shutil.copytree(site.folder / "data" / STATIC, tmp_path / name / "data" / STATIC)
            machines.append(machine := Site(tmp_path / name, 0, DATABASE_URL=pooler.url("two")))
            stack.callback(machine.stop)
            machine.launch("web", "manage.py", "serve", "--port", machine.port)
        wait_until(
            lambda: direct.execute(WAITING, ["two"]).fetchone()[0], "one to ask for the lock"
        )
        assert direct.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)
        direct.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
        for machine in machines:
            machine.processes["web"].wait_for_output(READY)
        repeats = "SELECT app, name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
        assert direct.execute(repeats).fetchall() == []
        assert direct.execute("SELECT pg_try_advisory_lock(%s)", [_MIGRATION_LOCK]).fetchone()[0]

        one, other = machines
        other.stop()
        visitor = Visitor(one)
        visitor.sign_up()
        code = visitor.open_room(bots=2)
        socket = visitor.socket(code).ready()
        one.call("deal_position", code, ["QH 5C", "2H 6C", "KH 7C"])
        socket.play_to_the_end(min)
        assert '"moves"' in visitor.get("/games/all.jsonl").text
        assert one.tracebacks() + other.tracebacks() == []
