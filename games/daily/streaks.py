"""Days in a row on which someone finished the daily deal, however they did."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from accounts.models import User
from games.models import DailyEntry
from games.models.daily import first_open_day

_DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int
    best: int


def streak_of(user: User | None) -> Streak:
    counted = DailyEntry.objects.finished_by(user).filter(is_practice=False)
    return streak_in(counted.values_list("day", flat=True), first_open_day())


def streak_in(days: Iterable[date], still_open: date) -> Streak:
    """It is broken only once a day has closed without them."""
    run = best = 0
    last = date.min
    for day in sorted(days):
        run = run + 1 if day - last == _DAY else 1
        best, last = max(best, run), day
    return Streak(run if still_open - last <= _DAY else 0, best)
