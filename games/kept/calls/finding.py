"""The calls that are open, for a page that lists many rooms."""

from collections.abc import Iterable

from games.models import Gathering


def open_calls(room_ids: Iterable[int]) -> dict[int, Gathering]:
    """The soonest call of each of these rooms that has one, in one query."""
    calls = Gathering.objects.still_open().filter(room__in=list(room_ids))
    return {call.room_id: call for call in calls.order_by("-starts_at")}
