"""The calls that are open, for a page that lists many rooms."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from accounts.queries import built_once
from games.models import Gathering


@built_once
def _latest_first(room_ids: Collection[int]) -> QuerySet[Gathering]:
    return Gathering.objects.still_open().filter(room__in=room_ids).order_by("-starts_at")


def open_calls(room_ids: Iterable[int]) -> dict[int, Gathering]:
    """The soonest call of each of these rooms that has one, in one query."""
    return {call.room_id: call for call in _latest_first(list(room_ids))}
