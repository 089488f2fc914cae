"""Whether a table's event is over, which only the app that runs events knows."""

from collections.abc import Callable

from games.models import Room

_sources: list[Callable[[Room], str]] = []


def learn_endings_from(source: Callable[[Room], str]) -> None:
    _sources.append(source)


def ending_at(room: Room) -> str:
    """Either "finished" or "cancelled", or nothing. An open table costs no query."""
    if not (room.closed_at and room.event_url):
        return ""
    return next((ending for source in _sources if (ending := source(room))), "")
