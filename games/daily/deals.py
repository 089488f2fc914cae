"""Keeps each day's hands stored before they are needed. A process of its own picks them."""

import logging
import threading
from collections.abc import Iterator
from datetime import date, timedelta

from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Count

from games.bots import helper
from games.bots.daily import picking
from games.engine.record import Record, record_to_json
from games.live import background
from games.models import DailyEntry, DailyHand
from games.models.daily import HANDS_A_DAY, today
from games.news.subjects import changed

# A site where nobody has played for this long picks only each day's first hand ahead.
_IN_USE_FOR = timedelta(days=7)
# A worker that has not stored its hand by then is taken to have died.
_CLAIMED_SECONDS = 45
_NUDGE_SECONDS = 2

logger = logging.getLogger(__name__)
_picking = threading.Lock()


def hurry() -> None:
    """Someone is waiting for what the next sweep would do."""
    if cache.add("daily:nudged", True, _NUDGE_SECONDS):
        transaction.on_commit(lambda: background.run_task("games.tasks.pick_daily_deals"))
        transaction.on_commit(lambda: background.run_task("games.tasks.try_daily_deals"))


def start_picking() -> None:
    """A thread does the waiting, so no task is held up, and no review holds up a visitor."""
    if next(_wanted(), None) and _picking.acquire(blocking=False):
        threading.Thread(target=_pick_in_a_thread, name="daily", daemon=True).start()


def _pick_in_a_thread() -> None:
    try:
        pick_those_wanted()
    except Exception:
        if not background.is_stopping():
            logger.exception("Could not pick a daily hand")
    finally:
        _picking.release()
        connection.close()


def pick_those_wanted() -> None:
    try:
        while wanted := next(_wanted(), None):
            claim = "daily:picking:{}:{}".format(*wanted)
            if not cache.add(claim, True, _CLAIMED_SECONDS):
                return
            found = helper.PLAIN.call(
                "games.bots.daily.picking:pick", picking.ROUNDS, wait=60, limit=600
            )
            store(*wanted, found)
    finally:
        helper.PLAIN.rest()


def store(day: date, number: int, found: picking.Candidate) -> DailyHand:
    """If two workers picked the same hand, the first stands."""
    secrets = {"setup": record_to_json(Record(found.setup)), "seed": found.seed}
    hand, _is_new = DailyHand.objects.get_or_create(day=day, number=number, defaults=secrets)
    changed("daily")
    return hand


def _wanted() -> Iterator[tuple[date, int]]:
    """The most urgent first."""
    days = [today(), today() + timedelta(days=1)]
    stored = DailyHand.objects.order_by().values_list("day").annotate(hands=Count("pk"))
    short = dict(stored.filter(hands__lt=HANDS_A_DAY))
    ahead = dict(stored.filter(day__in=days))
    if days[0] not in ahead:
        yield days[0], 1
    begun = DailyEntry.objects.filter(day__in=short).values_list("day", flat=True)
    for day in sorted(set(begun), reverse=True):
        yield day, short[day] + 1
    is_in_use = DailyEntry.objects.filter(day__gte=days[0] - _IN_USE_FOR).exists()
    for day in days:
        if ahead.get(day, 0) < (HANDS_A_DAY if is_in_use else 1):
            yield day, ahead.get(day, 0) + 1
