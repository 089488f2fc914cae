"""The kinds of room. Each module here declares one `KIND`, which is stored under its name."""

from importlib import import_module
from pkgutil import iter_modules

from games.kinds._policy import Kind, Publicity

KINDS: dict[str, Kind] = {
    module.name: import_module(f"{__name__}.{module.name}").KIND
    for module in iter_modules(__path__)
    if not module.name.startswith("_")
}


def those_that(policy: str) -> list[str]:
    """For a query: the names of the kinds of which this is true."""
    return [name for name, kind in KINDS.items() if getattr(kind, policy)]


__all__ = ["KINDS", "Kind", "Publicity", "those_that"]
