"""`save` for the two rows that every move writes, with their SQL built only once.

It takes about a third of the CPU that `save` does: see `make bench ARGS=shortcuts`.
"""

from functools import cache
from typing import Any

from django.db import connections, models

_Fields = tuple["models.Field[Any, Any]", ...]


def insert_row(row: models.Model) -> None:
    _execute(*_insert(type(row)), row)


def update_row(row: models.Model, names: tuple[str, ...]) -> None:
    _execute(*_update(type(row), names), row)


@cache
def _insert(model: type[models.Model]) -> tuple[str, _Fields]:
    fields = tuple(field for field in model._meta.fields if not field.primary_key)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", fields


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    fields = tuple(field for field in model._meta.fields if field.name in names)
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {settings} WHERE id = %s", (*fields, model._meta.pk)


def _execute(sql: str, fields: _Fields, row: models.Model) -> None:
    connection = connections["default"]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
