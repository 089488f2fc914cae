"""Queries that most pages make. Turning a queryset into SQL costs several times running it."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from itertools import count
from typing import Any, ParamSpec, Self, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

_P = ParamSpec("_P")
_Row = TypeVar("_Row")
_LONGEST_LIST = 128
# Each connection keeps a plan for each length of list, so the long ones get none.
_MOST_PLANNED_FOR = 4
_is_building = ContextVar("is_building", default=False)
_numbers = count()


class Repeated(str):
    """SQL whose plan `config/postgresql/` has the server keep. Planning is half of a query's cost.

    `types` has the type of each parameter, or None for one whose value is always the same.
    """

    name: str
    types: Sequence[str | None]

    def __new__(cls, sql: str, types: Sequence[str | None] | None = None) -> Self:
        self = super().__new__(cls, sql)
        self.name = f"repeated_{next(_numbers)}"
        self.types = ["unknown"] * sql.count("%s") if types is None else types
        return self


class FromNow(models.Expression):
    """`timezone.now()` plus an offset, read each time that the query is run."""

    sql_type = "timestamptz"

    def __init__(self, offset: timedelta = timedelta()) -> None:
        super().__init__(models.DateTimeField())
        self.offset = offset

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self if _is_building.get() else self.value([], connection)]

    def value(self, arguments: list[Any], connection: Any) -> Any:
        return connection.ops.adapt_datetimefield_value(timezone.now() + self.offset)


@dataclass(frozen=True)
class _Place:
    number: int
    sql_type: str

    def value(self, arguments: list[Any], connection: Any) -> Any:
        return arguments[self.number]


class _Slot(models.Expression):
    """Stands for an argument, or for a list of them, while a query is built."""

    def __init__(self, start: int, length: int, is_text: bool, is_packed: bool = False) -> None:
        super().__init__(models.TextField() if is_text else models.BigIntegerField())
        sql_type = "unknown" if is_text else "bigint"
        self.places = [_Place(number, sql_type) for number in range(start, start + length)]
        self.unpacking = _unpacking("text" if is_text else "bigint") if is_packed else ""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        if self.unpacking:
            return f"({self.unpacking})", self.places
        return f"({', '.join(['%s'] * len(self.places))})", self.places


def built_once(build: Callable[_P, Iterable[_Row]]) -> Callable[_P, list[_Row]]:
    """Runs the queryset that `build` returns, whose SQL is made only the first time.

    Arguments are ids, texts or collections of them, which `build` may only hand to a lookup, and
    booleans or None, which it may test. For the time it must use `FromNow`. It cannot prefetch.
    """
    statements: dict[Hashable, _Statement] = {}
    untyped: Any = build

    @wraps(build)
    def run(*arguments: Any) -> list[_Row]:
        values: list[Any] = []
        shape = tuple([_shape_of(each, values) for each in arguments])
        if shape not in statements:
            statements[shape] = _Statement(lambda: untyped(*map(_stand_in, shape)))
        return statements[shape].rows(values)

    return run  # type: ignore[return-value]


def first(rows: list[_Row]) -> _Row | None:
    return rows[0] if rows else None


def count_of(rows: models.QuerySet[Any]) -> models.QuerySet[Any, int]:
    """`count()` as a queryset of one number, which may also be a subquery."""
    total = models.Func("pk", function="COUNT", output_field=models.IntegerField())
    return rows.order_by().values_list(total, flat=True)


def _packed(values: Iterable[int | str]) -> str:
    """Hundreds of values as one, or each would be prepared and quoted."""
    listed = json.dumps(list(values), ensure_ascii=False)
    is_an_array = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
    return "{" + listed[1:-1] + "}" if is_an_array else listed


def _unpacking(sql_type: str) -> str:
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        return f"SELECT unnest(%s::{sql_type}[])"
    return "SELECT value FROM json_each(%s)"


def _shape_of(argument: Any, values: list[Any]) -> Hashable:
    """All that the SQL depends on. What the argument holds is added to `values`."""
    if argument is None or isinstance(argument, bool):
        return argument
    items = [argument] if isinstance(argument, int | str) else list(argument)
    if len(items) > _LONGEST_LIST:
        values.append(_packed(items))
        return len(values) - 1, 1, isinstance(items[0], str), True
    # Repeating the last up to a power of two changes no answer, and leaves few shapes.
    items += items[-1:] * ((1 << (len(items) - 1).bit_length()) - len(items))
    values += items
    return (len(values) - len(items), len(items), isinstance(items[0], str)) if items else ()


def _stand_in(shape: Any) -> Any:
    return _Slot(*shape) if shape and isinstance(shape, tuple) else shape


class _Statement:
    _sql: str
    _parameters: Sequence[Any]

    def __init__(self, build: Callable[[], Any]) -> None:
        building = _is_building.set(True)
        try:
            self._compile(build())
            once = self._parameters
            self._compile(build())
        finally:
            _is_building.reset(building)
        if once != self._parameters:
            raise ValueError(f"A value changes between runs, as the time does, in: {self._sql}")
        varying = {each for each in once if type(each) is _Place}
        # A packed list's best plan depends on its length.
        if len(varying) <= _MOST_PLANNED_FOR and "unnest(" not in self._sql:
            self._sql = Repeated(self._sql, [getattr(each, "sql_type", None) for each in once])

    def _compile(self, queryset: Any) -> None:
        self._queryset, self._compiler = queryset, queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql, self._parameters = "", ()
            return
        columns = [column for column, *_ in self._compiler.select[: self._compiler.col_count]]
        self._converters = self._compiler.get_converters(columns)

    def rows(self, values: list[Any]) -> list[Any]:
        """Django reads the rows as ever, from copies whose compiler has its answers ready."""
        if not self._sql:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.value(values, connection) if type(each) in (_Place, FromNow) else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            found = cursor.fetchall()
        if not found:
            return []
        compiler = _twin(self._compiler)
        compiler.connection = connection
        if compiler.has_extra_select:  # Columns that only its ordering needs.
            found = [row[: compiler.col_count] for row in found]
        compiler.execute_sql = lambda *args, **kwargs: [found]
        compiler.get_converters = lambda columns: self._converters
        queryset = _twin(self._queryset)
        queryset._query = _twin(queryset.query)
        queryset._query.get_compiler = lambda using: compiler
        return list(queryset._iterable_class(queryset))


def _twin(original: Any) -> Any:
    """`copy` would run a queryset, in order to pickle it."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
