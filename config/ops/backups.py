"""A whole site in one file, which either database can be filled from.

The file is a zip of `manifest.json` and one file of JSON lines for each table. It names the
migrations that its rows belong to, so a later release restores it and then migrates as usual.
"""

import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.duration import duration_iso_string

from config import data_folder, environment
from config.ops import keys

FORMAT = 1
_MANIFEST = "manifest.json"
_ROWS_AT_ONCE = 250
_Migrations = set[tuple[str, str]]


class BackupError(Exception):
    pass


class Restored(NamedTuple):
    rows: int
    # False if sessions were signed with a key that this site will not accept.
    has_same_key: bool


def _tables(loader: MigrationLoader, migrations: _Migrations) -> dict[str, Any]:
    """The models as those migrations left them."""
    apps = loader.project_state(sorted(migrations)).apps
    every = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if not model._meta.proxy}


def _fingerprint(key: str) -> str:
    return hashlib.sha256(f"backup {key}".encode()).hexdigest()


def back_up(path: Path, give_way: Callable[[], None] = lambda: None) -> int:
    """Returns the number of rows. The file appears only when it has been read back whole."""
    descriptor, name = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".part", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _one_moment():
                rows = _write(archive, give_way)
            file.flush()
            os.fsync(file.fileno())
        check(draft, give_way)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return rows


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same instant, and holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's write lock.
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(archive: zipfile.ZipFile, give_way: Callable[[], None]) -> int:
    loader = MigrationLoader(connection)
    migrations = set(loader.applied_migrations) & set(loader.graph.nodes)
    if not migrations:
        raise BackupError("this database holds no site. Check GETAWAY_DATA and DATABASE_URL")
    tables: dict[str, Any] = {}
    for table, model in _tables(loader, migrations).items():
        columns, rows = [field.attname for field in model._meta.concrete_fields], 0
        with archive.open(f"{table}.jsonl", "w", force_zip64=True) as file:
            for row in _rows(model, columns):
                file.write(json.dumps(row, default=_as_text).encode() + b"\n")
                rows += 1
                give_way()
        tables[table] = {"columns": columns, "rows": rows}
    is_kept = data_folder.kept_key(settings.DATA_DIR) == settings.SECRET_KEY
    manifest = {
        "format": FORMAT,
        "made": timezone.now().isoformat(),
        "migrations": sorted(migrations),
        "tables": tables,
        "key_fingerprint": _fingerprint(settings.SECRET_KEY),
        "key": settings.SECRET_KEY if is_kept else None,
    }
    archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def _rows(model: Any, columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """A page at a time: with no server-side cursor, one query would hold the table in memory."""
    every = rest = model._base_manager.order_by("pk").values_list(*columns)
    while page := list(rest[:_ROWS_AT_ONCE]):
        yield from page
        rest = every.filter(pk__gt=page[-1][columns.index(model._meta.pk.attname)])


def _as_text(value: object) -> str:
    # Django's own encoder cuts times to milliseconds.
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != FORMAT:
                raise BackupError(f"its format is {manifest['format']}: a later release made it")
            yield archive, manifest
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise BackupError(f"it is not a whole Getaway backup ({error})") from error


def check(path: Path, give_way: Callable[[], None] = lambda: None) -> None:
    """Reads every row, which also tries each table's checksum, and counts it against the list."""
    with _opened(path) as (archive, manifest):
        for table, listed in manifest["tables"].items():
            whole = 0
            with archive.open(f"{table}.jsonl") as file:
                for line in file:
                    whole += len(json.loads(line)) == len(listed["columns"])
                    give_way()
            if whole != listed["rows"]:
                raise BackupError(f"{table} has {whole} rows, not {listed['rows']}")


def restore(path: Path) -> Restored:
    check(path)
    with _opened(path) as (archive, manifest):
        migrations = {(app, name) for app, name in manifest["migrations"]}
        _check_database_can_take(migrations)
        _adopt_key(manifest["key"])
        tables = _make_tables(migrations)
        rows = _fill(tables, archive, manifest["tables"])
    keys.note_use()
    call_command("migrate", interactive=False, verbosity=0)
    accepted = {_fingerprint(str(k)) for k in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)}
    return Restored(rows, manifest["key_fingerprint"] in accepted)


def _adopt_key(key: str | None) -> None:
    """Migrations may encrypt with the key, so it is in force before they run."""
    folder = settings.DATA_DIR
    kept = data_folder.kept_key(folder)
    if not key or key == kept:
        return
    if environment.text("SECRET_KEY"):
        if kept is None:
            data_folder.replace_key(folder, key)
        return
    if keys.another_site_may_need_it():
        raise BackupError(
            f"it has a key of its own, and another site may need {folder / data_folder.KEY}. "
            "Set GETAWAY_DATA to a new folder"
        )
    data_folder.replace_key(folder, key)
    settings.SECRET_KEY = key


def _check_database_can_take(migrations: _Migrations) -> None:
    executor = MigrationExecutor(connection)
    if unknown := migrations - set(executor.loader.graph.nodes):
        raise BackupError(f"a later release made it: this one has no migration {min(unknown)}")
    applied = set(executor.loader.applied_migrations)
    users = _tables(executor.loader, applied & set(executor.loader.graph.nodes)).get(
        "accounts_user"
    )
    if users and users._base_manager.exists():
        raise BackupError("this site already has data. Restore into a new database or data folder")
    if not applied <= migrations:
        raise BackupError("it is older than this site's tables. Use a new database or data folder")


def _make_tables(migrations: _Migrations) -> dict[str, Any]:
    executor = MigrationExecutor(connection)
    latest = dict(sorted(migrations))
    executor.migrate(list(latest.items()))
    return _tables(executor.loader, migrations)


def _fill(tables: dict[str, Any], archive: zipfile.ZipFile, listed: dict[str, Any]) -> int:
    """Plain SQL, as saving a model would set its automatic dates anew."""
    quote, total = connection.ops.quote_name, 0
    with transaction.atomic(), connection.cursor() as cursor:
        for table, model in tables.items():
            if model._base_manager.exists():  # Rows that a first start or a migration made.
                cursor.execute(f"DELETE FROM {quote(table)}")
            fields = [model._meta.get_field(name) for name in listed[table]["columns"]]
            names = ", ".join(quote(field.column) for field in fields)
            insert = (
                f"INSERT INTO {quote(table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
            )
            with archive.open(f"{table}.jsonl") as file:
                while lines := list(islice(file, 1000)):
                    cursor.executemany(insert, [_prepared(fields, line) for line in lines])
            if (stored := model._base_manager.count()) != listed[table]["rows"]:
                raise BackupError(f"{table} has {stored} rows, not {listed[table]['rows']}")
            total += stored
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return total


def _prepared(fields: "list[models.Field[Any, Any]]", line: bytes) -> list[Any]:
    return [
        None if value is None else field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, json.loads(line), strict=True)
    ]
