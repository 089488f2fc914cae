"""A large round begins once its crowd is in, or its moves would slow the last to a trickle."""

import time

from django.conf import settings
from django.db.models import QuerySet

from accounts.caches import fleeting, is_redis_down, noting_redis_failure
from tournaments.models import Seat, Table

# They are still coming while so many more arrive within so long. No-shows thus hold nobody up.
PEOPLE, SECONDS = 10, 3
_KEPT_SECONDS = 24 * 3600


def is_still_arriving(unfinished: QuerySet[Table]) -> bool:
    awaited = Seat.objects.filter(
        table__in=unfinished.filter(game=None), is_absent=False, entry__bot="", member__online=False
    )
    rounds = list(awaited.values_list("table__round", flat=True))
    if len(rounds) < PEOPLE or is_redis_down():
        return False
    with noting_redis_failure():
        key, now = f"awaited:{rounds[0]}:{len(rounds) // PEOPLE}", time.time()
        since = fleeting.get_or_set(key, now, _KEPT_SECONDS) or 0
        return bool(now - since < SECONDS * settings.TABLE_PAUSE_FACTOR)
    return False
