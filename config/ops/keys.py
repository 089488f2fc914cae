"""Who depends on the data folder's secret key. Sites with different databases may share it."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import connection

from config import data_folder


def note_use() -> None:
    (settings.DATA_DIR / _own_note()).touch()


def another_site_may_need_it() -> bool:
    folder = settings.DATA_DIR
    notes = {path.name for path in folder.glob(f"{data_folder.SERVED}*")}
    # Release 0.1.0 left no note of which database it served.
    if not notes and (folder / data_folder.START_LOCK).exists():
        return True
    others = notes - {_own_note(), f"{data_folder.SERVED}sqlite"}
    return bool(others) or (connection.vendor != "sqlite" and _sqlite_has_players())


def _own_note() -> str:
    name = "sqlite" if connection.vendor == "sqlite" else settings.DATABASE_FINGERPRINT
    return f"{data_folder.SERVED}{name}"


def _sqlite_has_players() -> bool:
    path = settings.DATA_DIR / data_folder.SQLITE
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("SELECT 1 FROM accounts_user LIMIT 1").fetchone())
    except sqlite3.Error as error:
        return "no such table" not in str(error)
