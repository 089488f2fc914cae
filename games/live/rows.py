"""`save` for the rows that moves write, with their SQL built only once.

It takes about a third of the CPU that `save` does: see `make bench ARGS=shortcuts`.
"""

from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, models

from accounts.queries import Repeated

_Fields = tuple["models.Field[Any, Any]", ...]


class Statement(NamedTuple):
    sql: str
    values: list[Any]

    def run(self) -> None:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, self.values)


def insert_row(row: models.Model) -> None:
    insertion(row).run()


def update_row(row: models.Model, names: tuple[str, ...]) -> None:
    updating(row, names).run()


def insertion(row: models.Model) -> Statement:
    """A WHERE clause may be added to it."""
    return _filled(*_insert(type(row)), row)


def updating(row: models.Model, names: tuple[str, ...]) -> Statement:
    """It ends with its WHERE clause."""
    return _filled(*_update(type(row), names), row)


@cache
def _insert(model: type[models.Model]) -> tuple[str, _Fields]:
    fields = tuple(field for field in model._meta.fields if not field.primary_key)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return Repeated(f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {places}"), fields


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    fields = tuple(field for field in model._meta.fields if field.name in names)
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = Repeated(f"UPDATE {model._meta.db_table} SET {settings} WHERE id = %s")
    return sql, (*fields, model._meta.pk)


def _filled(sql: str, fields: _Fields, row: models.Model) -> Statement:
    connection = connections[DEFAULT_DB_ALIAS]
    return Statement(sql, [f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields])
