"""An event's version, which anyone who has its address may follow."""

from functools import lru_cache

from django.db.models import Count, Max, Q

from games.door import States, Subject, Watches
from tournaments.models import Event
from tournaments.models.club import ORGANISING


def version_of(event: Event) -> str:
    return f"{event.version}.{event.check_in_is_open:d}"


def _events_in(watches: Watches) -> dict[str, Event]:
    return Event.objects.in_bulk({watch.key for watch in watches}, field_name="key")


def _read(watches: Watches) -> States:
    events = _events_in(watches)
    return {watch: version_of(events[watch.key]) for watch in watches if watch.key in events}


def _concerns(watches: Watches) -> States:
    found = {}
    for key, event in _events_in(watches).items():
        stage, personal = _concerns_at(event, key, version_of(event))
        for watch in watches:
            if watch.key == key:
                found[watch] = stage, personal.get(watch.user.pk) if watch.user else None
    return found


@lru_cache(maxsize=16)
def _concerns_at(event: Event, key: str, version: str) -> tuple[object, dict[int, object]]:
    """What concerns everyone, and what concerns one person. Other people's tables do neither.

    Nor does an online round's release, as the call to a table tells its players.
    """
    rounds = event.rounds.aggregate(Count("released_at"), Count("finished_at"))
    released = 0 if event.is_online else rounds["released_at__count"]
    stage = event.is_over, event.is_paused, event.check_in_is_open, rounds["finished_at__count"]
    seated = Q(seats__table__round__released_at__isnull=False, seats__is_absent=False)
    own = event.entries.exclude(user=None).order_by().values_list("user", "status", "checked_in")
    own = own.annotate(finished=Count("seats__table__finished_at"))
    if not event.is_online:
        own = own.annotate(table=Max("seats__table", filter=seated))
    personal: dict[int, object] = {row[0]: row for row in own}
    organisers = event.club.memberships.filter(role__in=ORGANISING).values_list("user", flat=True)
    return (*stage, released), personal | dict.fromkeys(organisers, version)


EVENT = Subject("event", _read, concerns=_concerns)
