"""Programs that tests start on loopback, and stop again."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections import deque
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.support.environment import ROOT, USUAL_UMASK

_claims = deque(maxlen=200)


def free_port(in_a_row=1):
    """Below the ports that outgoing connections take, so that a restarted server finds it free.

    Its server may take a minute to start. Holding the UDP port keeps other tests off it meanwhile.
    """
    while True:
        first = secrets.choice(range(10_000, 32_000))
        with suppress(OSError):
            for port in range(first, first + in_a_row):
                _claim(port)
                socket.create_server(("127.0.0.1", port)).close()
            return first


def _claim(port):
    if len(_claims) == _claims.maxlen:
        _claims.popleft().close()
    _claims.append(claim := socket.socket(type=socket.SOCK_DGRAM))
    claim.bind(("127.0.0.1", port))


def wait_until(condition, what, seconds=60):
    """It asks ever less often, as the asking takes CPU from what it waits for."""
    started = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"gave up waiting for {what}"
        time.sleep(min(0.05 + waited / 10, 0.5))
    return result


def find_program(*names, package, also_in=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return Path(found).resolve()
    return pytest.skip(f"{names[0]} is not installed: apt-get install {package}")


class Process:
    def __init__(self, command, log, **options):
        self.command, self.log = [str(part) for part in command], Path(log)
        self.options = {"cwd": ROOT, "umask": USUAL_UMASK} | options
        self.start()

    def start(self):
        with self.log.open("ab") as output:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self.options,
            )

    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for_output(self, text, times=1):
        def seen():
            assert self.popen.poll() is None, f"{self.command} ended:\n{self.output()}"
            return self.output().count(text) >= times

        wait_until(seen, f"{text!r} from {self.command}", seconds=120)

    def kill(self):
        # PostgreSQL's children, and supervisord's, each lead a group of their own.
        with suppress(psutil.NoSuchProcess):
            if self.popen.poll() is None:
                self.popen.send_signal(signal.SIGSTOP)
                for child in psutil.Process(self.popen.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()


class Postgres:
    def __init__(self, port, process, programs):
        self.port, self.process, self.programs = port, process, programs

    def new_database(self, name, copy_of="template1"):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}" TEMPLATE "{copy_of}"')
        return self.url(name)

    def has_database(self, name):
        with psycopg.connect(self.url("postgres")) as connection:
            found = connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name])
            return found.fetchone() is not None

    def url(self, name):
        return f"postgres://getaway@127.0.0.1:{self.port}/{name}"


@contextmanager
def running_postgres(*, durable=False):
    """Only a `durable` one waits for the disk at each commit."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = find_program("initdb", package="postgresql", also_in=versions)
    with tempfile.TemporaryDirectory(prefix="getaway-postgres-") as name:
        folder, port = Path(name), free_port()
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [initdb, "-D", "data", "-U", "getaway", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*create, "--no-sync"], check=True, capture_output=True, **options)
        command = [
            initdb.with_name("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            "",
        ]
        server = Process(command if durable else [*command, "-F"], folder / "log", **options)
        try:
            server.wait_for_output("ready to accept connections")
            yield Postgres(port, server, initdb.parent)
        finally:
            server.popen.send_signal(signal.SIGQUIT)
            server.popen.wait()


@contextmanager
def running_pgbouncer(postgres):
    """In transaction mode, and wiping each session, so that nothing can lean on one by luck."""
    program = find_program("pgbouncer", package="pgbouncer", also_in=["/usr/sbin"])
    with tempfile.TemporaryDirectory(prefix="getaway-pgbouncer-") as name:
        folder, port = Path(name), free_port()
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=getaway\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        options = {"cwd": folder}
        if os.geteuid() == 0:  # It too refuses to run as root.
            options["user"] = "nobody"
            for path in (folder, folder / "pgbouncer.ini"):
                shutil.chown(path, "nobody")
        pooler = Process([program, "pgbouncer.ini"], folder / "log", **options)
        try:
            pooler.wait_for_output("process up")
            yield Postgres(port, pooler, postgres.programs)
        finally:
            pooler.kill()


class Redis(Process):
    def __init__(self, folder, *options):
        find_program("redis-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__([*command, *options], folder / "redis.log", cwd=folder)

    def start(self):
        super().start()
        wait_until(self._answers, "Redis")

    def _answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
