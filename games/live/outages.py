"""Nobody is timed out, or counted as gone, for time when the site was not running.

Web processes and the sweep each leave a pulse. A deadline counts only once both have beaten
after it, and a gap in either starts every running clock afresh before the next pulse is stored.
"""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from redis import RedisError

from accounts.caches import fleeting
from games.live import pacing
from games.live.changes import NoChangeError, changing_table
from games.models import Game, Member, Pulse, Room

_SWEPT_AT = "swept-at"
_OUTAGE = timedelta(seconds=3)

# Sent after an outage, for other apps to start their clocks afresh too.
site_resuming = Signal()


def beat(source: Pulse.Source, *, just_started: bool = False) -> None:
    if not Room.objects.awake().exists():
        return  # An idle site writes nothing.
    now = timezone.now()
    unbroken = Pulse.objects.filter(source=source, at__gte=now - _OUTAGE)
    if just_started or not unbroken.update(at=now):
        _start_afresh()
        Pulse.objects.update_or_create(source=source, defaults={"at": timezone.now()})


def note_sweep() -> None:
    """For the health checks. An idle site has no pulse, so this goes in the cache."""
    with suppress(RedisError):
        fleeting.set(_SWEPT_AT, time.time(), 3600)


def seconds_since_sweep() -> float | None:
    with suppress(RedisError):
        if swept_at := fleeting.get(_SWEPT_AT):
            return float(time.time() - swept_at)
    return None


def known_up_until() -> datetime | None:
    pulses = list(Pulse.objects.values_list("at", flat=True))
    return min(pulses) if len(pulses) == len(Pulse.Source) else None


def is_in_one() -> bool:
    """Whether there is a gap for which the clocks have yet to be started afresh."""
    up_until = known_up_until()
    return up_until is None or up_until < timezone.now() - _OUTAGE


@transaction.atomic
def mark_seen(members: QuerySet[Member]) -> None:
    # Skipping locked rows keeps this from deadlocking with a move that ends a game.
    free = members.select_for_update(skip_locked=True).order_by()
    Member.objects.filter(pk__in=free).update(seen_at=timezone.now())


def _start_afresh() -> None:
    site_resuming.send(Pulse)
    mark_seen(Member.objects.filter(left_at=None, bot="", online=True))
    for room_id in Game.objects.filter(deadline__isnull=False).values_list("room_id", flat=True):
        with changing_table(room_id) as table:
            deal = table.running
            if not (deal and deal.game.deadline):
                raise NoChangeError
            afresh = timezone.now() + pacing.time_allowed(table, deal)
            if deal.game.deadline >= afresh:
                raise NoChangeError
            deal.game.deadline = afresh
            deal.game.save(update_fields=["deadline"])
