"""A person's stored notifications: listing them, reading them, and forgetting the old ones."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Notification
from games.news.subjects import changed
from games.notifications.choices import choices_of
from games.notifications.kinds import Words, words_of
from games.notifications.push import subscriptions
from games.notifications.subjects import BELL

KEPT_FOR = timedelta(days=30)
LISTED = 30


class Line(NamedTuple):
    pk: int
    words: Words
    made_at: datetime
    is_new: bool
    sender: User | None


def open_up(user: User) -> tuple[list[Line], list[Line]]:
    """Those that are still true and those that are over, the latest first. They are then read."""
    now, zone = timezone.now(), choices_of(user).zone
    own = Notification.objects.standing().filter(user=user).select_related("sender").order_by("-pk")
    current, over = list(own.filter(stale_at__gt=now)[:LISTED]), own.filter(stale_at__lte=now)

    def lines(rows: list[Notification]) -> list[Line]:
        return [
            Line(row.pk, words, row.made_at, not row.is_read, row.sender)
            for row in rows
            if (words := words_of(row, zone))
        ]

    if current:
        mark_read(user.notifications.filter(pk__lte=current[0].pk))
    return lines(current), lines(list(over[: LISTED - len(current)]))


def mark_read(notifications: QuerySet[Notification]) -> None:
    if notifications.filter(is_read=False).update(is_read=True):
        changed(BELL.name)


def forget_old() -> None:
    now = timezone.now()
    Notification.objects.filter(made_at__lt=now - KEPT_FOR, stale_at__lt=now).delete()
    subscriptions.forget_those_with_no_session()
