"""What the declaration of a rule option holds. The options themselves are in `rules.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

Setting = bool | StrEnum
_Setting = TypeVar("_Setting", bound=Setting)


class Value(NamedTuple):
    """`clause` says what it means, within a sentence. `label` is for a list of choices."""

    clause: str
    label: str = ""
    # The first record format that can hold it.
    format: int = 1


@dataclass(frozen=True, slots=True)
class Option:
    """Its texts are in English, marked for translation. A switch has the values False and True."""

    name: str
    label: str
    help: str
    values: Mapping[Setting, Value]
    # Another option's name and value, beside which this one has no effect.
    idle_with: tuple[str, Setting] | None = None
    goes_with_any_preset: bool = False

    @property
    def kind(self) -> type[Setting]:
        return type(next(iter(self.values)))

    @property
    def format(self) -> int:
        """The first record format that has this option: one in which it is a choice."""
        return sorted(value.format for value in self.values.values())[1]


def declare(default: _Setting, **declaration: Any) -> _Setting:
    """A field of `Rules`. It takes the fields of `Option`, but for the name."""
    return field(default=default, metadata=declaration)
