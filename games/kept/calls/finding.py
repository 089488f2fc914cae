"""The calls that are open."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Gathering


def still_open() -> QuerySet[Gathering]:
    return Gathering.objects.filter(
        lapses_at__gt=timezone.now(), room__is_kept=True, room__closed_at=None
    )


def open_calls(room_ids: Iterable[int]) -> dict[int, Gathering]:
    """The soonest call of each of these rooms that has one, in one query."""
    latest_first = still_open().filter(room__in=list(room_ids)).order_by("-starts_at")
    return {call.room_id: call for call in latest_first}
