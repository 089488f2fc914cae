"""Migrating an empty database takes ten seconds, so it is done once for each set of migrations."""

import hashlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing

from filelock import FileLock

from config.data_folder import SQLITE
from tests.support.environment import ROOT, clean_environment

_KEPT_IN = ROOT / ".pytest_cache" / "schemas"
TEMPLATE = "migrated"


def migrated_sqlite():
    def make(file):
        with tempfile.TemporaryDirectory() as folder:
            _migrate(GETAWAY_DATA=folder)
            with closing(sqlite3.connect(f"{folder}/{SQLITE}")) as database:
                database.execute("VACUUM INTO ?", [str(file)])

    return _kept("sqlite3", make)


def copy_sqlite_to(path):
    shutil.copyfile(migrated_sqlite(), path)


def migrated_database(postgres):
    def make(file):
        url = postgres.new_database("first")
        with tempfile.TemporaryDirectory() as folder:
            _migrate(GETAWAY_DATA=folder, DATABASE_URL=url)
        subprocess.run([postgres.programs / "pg_dump", "-f", file, url], check=True)

    if not postgres.has_database(TEMPLATE):
        load = [postgres.programs / "psql", "-X", "-v", "ON_ERROR_STOP=1", "-f", _kept("sql", make)]
        subprocess.run([*load, postgres.new_database(TEMPLATE)], check=True, capture_output=True)
    return postgres.new_database(f"site_{uuid.uuid4().hex}", copy_of=TEMPLATE)


def _migrate(**variables):
    command = [sys.executable, "manage.py", "migrate", "-v", "0"]
    subprocess.run(command, env=clean_environment(**variables), cwd=ROOT, check=True)


def _kept(ending, make):
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    kept = _KEPT_IN / f"{digest}.{ending}"
    _KEPT_IN.mkdir(parents=True, exist_ok=True)
    with FileLock(_KEPT_IN / f"{ending}.lock"):
        if not kept.exists():
            (unfinished := kept.with_suffix(f".{ending}-part")).unlink(missing_ok=True)
            make(unfinished)
            unfinished.rename(kept)
    return kept
