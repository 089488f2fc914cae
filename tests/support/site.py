"""A whole running site, started as an operator would start it."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from config.data_folder import SQLITE, STATIC
from config.ops.processes import WORKERS
from tests.support.environment import ROOT, USUAL_UMASK, clean_environment
from tests.support.processes import Process, Redis, free_port, wait_until
from tests.support.schemas import copy_sqlite_to, migrated_database

READY = "Getaway is running at"
_OPEN_TRANSACTIONS = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND xact_start IS NOT NULL"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)


class Site:
    def __init__(self, folder, pause_factor, **variables):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        if pause_factor is not None:
            variables["DJANGO_SETTINGS_MODULE"] = "tests.support.quick_settings"
            variables["TEST_PAUSE_FACTOR"] = pause_factor
        variables.setdefault("GETAWAY_LADDER_PERCENT", 0)
        variables.setdefault("GETAWAY_BACKUPS_KEPT", 0)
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

    def start_celery(self, queues=None):
        celery = ("-m", "celery", "-A", "config")
        queues = queues or {"timers": "timers", "bots": "bots,chores"}
        workers = [self.start_worker(*each) for each in queues.items()]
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

    def rest(self):
        """A shared site's sweeps would take a tenth of a core from the tests that do not use it."""
        wait_until(self._stops_between_transactions, "the site to rest")

    def _stops_between_transactions(self):
        """One that was left open would be ended for idling, which the site logs when it wakes."""
        self._signal_the_clocks(signal.SIGSTOP)
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url, autocommit=True) as link:
                if link.execute(_OPEN_TRANSACTIONS).fetchone():
                    self._signal_the_clocks(signal.SIGCONT)
                    return False
        return True

    @contextmanager
    def awake(self):
        self._signal_the_clocks(signal.SIGCONT)
        before = self._count_tracebacks()
        yield self
        self.rest()
        assert self._count_tracebacks() == before, self.last_words()

    def _signal_the_clocks(self, number):
        for name in self.processes.keys() & {"web", "beat"}:
            self.processes[name].popen.send_signal(number)

    def _count_tracebacks(self):
        return sum(process.output().count("Traceback") for process in self.processes.values())

    def last_words(self):
        return "\n".join(process.output()[-4000:] for process in self.processes.values())

    def tracebacks(self):
        logs = (process.output() for process in self.processes.values())
        return [log[log.index("Traceback") :][:4000] for log in logs if "Traceback" in log]

    def stop(self):
        if self._backstage:
            self._backstage.communicate()
        for process in self.processes.values():
            process.kill()


# Building static files and tables is most of a first start, so sites copy them.
_first_built = []


def _serve_with_built_files(site):
    data = site.folder / "data"
    for kept in filter(Path.exists, _first_built):
        shutil.copytree(kept, data, dirs_exist_ok=True)
    if "DATABASE_URL" not in site.environment and not (data / SQLITE).exists():
        data.mkdir(parents=True, exist_ok=True)
        copy_sqlite_to(data / SQLITE)
    site.serve()
    if not _first_built:
        _first_built.append(kept := site.folder / "first-files")
        shutil.copytree(data / STATIC, kept / STATIC)


@contextmanager
def running_site(folder, postgres=None, pause_factor=0.02, workers=None, **variables):
    """Embedded mode, or given `postgres`, the full stack. `pause_factor=None` changes nothing."""
    with ExitStack() as stack:
        if postgres:
            redis = Redis(folder)
            stack.callback(redis.kill)
            variables["REDIS_URL"] = redis.url
            variables["DATABASE_URL"] = migrated_database(postgres)
        site = Site(folder, pause_factor, **variables)
        stack.callback(site.stop)
        _serve_with_built_files(site)
        if postgres:
            site.redis = redis
            site.start_celery(workers)
        yield site
