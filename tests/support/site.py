"""A whole running site, started as an operator would start it."""

import json
import shutil
import sqlite3
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from config.data_folder import SQLITE, STATIC
from config.ops.processes import WORKERS
from tests.support.environment import ROOT, USUAL_UMASK, clean_environment
from tests.support.processes import Process, Redis, free_port

READY = "Getaway is running at"


class Site:
    def __init__(self, folder, pause_factor, **variables):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        if pause_factor is not None:
            variables["DJANGO_SETTINGS_MODULE"] = "tests.support.quick_settings"
            variables["TEST_PAUSE_FACTOR"] = pause_factor
        variables.setdefault("GETAWAY_LADDER_PERCENT", 0)
        variables["CELERY_SKIP_CHECKS"] = 1
        self.environment = clean_environment(GETAWAY_DATA=folder / "data", **variables)
        self.processes, self._backstage = {}, None

    def launch(self, name, *arguments):
        process = Process(
            [sys.executable, *arguments], self.folder / f"{name}.log", env=self.environment
        )
        self.processes[name] = process
        return process

    def serve(self, name="web", port=None):
        self.launch(name, "manage.py", "serve", "--port", port or self.port).wait_for_output(READY)

    def start_worker(self, name, queues=None):
        options = ("-Q", queues or WORKERS[name], "-n", name, "-c", 1, "-l", "info")
        quick = ("--without-gossip", "--without-mingle", "--without-heartbeat")
        return self.launch(name, "-m", "celery", "-A", "config", "worker", *options, *quick)

    def start_celery(self):
        celery = ("-m", "celery", "-A", "config")
        workers = [self.start_worker("timers", "timers"), self.start_worker("bots", "bots,chores")]
        self.launch("beat", *celery, "beat")
        for worker in workers:
            worker.wait_for_output("ready.")

    def kill_web(self):
        self.processes["web"].kill()

    def restart_web(self):
        web = self.processes["web"]
        starts = web.output().count(READY)
        web.kill()
        web.start()
        web.wait_for_output(READY, times=starts + 1)

    def manage(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        options = {"env": self.environment, "cwd": ROOT, "umask": USUAL_UMASK}
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    def call(self, function, *arguments):
        """Run a function of `backstage`, or "module.function" of this package, against the site."""
        if self._backstage is None:
            code = "from tests.support.backstage import serve; serve()"
            command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", code]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self._backstage = subprocess.Popen(command, env=self.environment, cwd=ROOT, **pipes)
        print(json.dumps([function, arguments]), file=self._backstage.stdin, flush=True)
        result, failure = json.loads(self._backstage.stdout.readline())
        assert not failure, failure
        return result

    def tracebacks(self):
        logs = (process.output() for process in self.processes.values())
        return [log[log.index("Traceback") :][:4000] for log in logs if "Traceback" in log]

    def stop(self):
        if self._backstage:
            self._backstage.communicate()
        for process in self.processes.values():
            process.kill()


# Building static files and tables is most of a first start, so later sites copy them.
_first_built = {}


def _serve_with_built_files(site):
    data, sqlite = site.folder / "data", site.folder / "data" / SQLITE
    for kept in filter(Path.exists, _first_built.values()):
        shutil.copytree(kept, data, dirs_exist_ok=True)
    site.serve()
    if STATIC not in _first_built:
        kept = _first_built[STATIC] = site.folder / "first-files"
        shutil.copytree(data / STATIC, kept / STATIC)
    if SQLITE not in _first_built and sqlite.exists():
        (kept := site.folder / "first-tables").mkdir()
        with closing(sqlite3.connect(sqlite)) as database:
            database.execute("VACUUM INTO ?", [str(kept / SQLITE)])
        _first_built[SQLITE] = kept


def _migrated_database(postgres, folder):
    if not postgres.has_database("migrated"):
        first = Site(folder, None, DATABASE_URL=postgres.new_database("migrated"))
        first.manage("migrate").check_returncode()
    return postgres.new_database(f"site_{uuid.uuid4().hex}", copy_of="migrated")


@contextmanager
def running_site(folder, postgres=None, pause_factor=0.02, **variables):
    """Embedded mode, or given `postgres`, the full stack. `pause_factor=None` changes nothing."""
    with ExitStack() as stack:
        if postgres:
            redis = Redis(folder)
            stack.callback(redis.kill)
            variables["REDIS_URL"] = redis.url
            variables["DATABASE_URL"] = _migrated_database(postgres, folder)
        site = Site(folder, pause_factor, **variables)
        stack.callback(site.stop)
        _serve_with_built_files(site)
        if postgres:
            site.redis = redis
            site.start_celery()
        yield site
