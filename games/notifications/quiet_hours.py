"""The hours, by a person's own clock, in which nothing is pushed to them."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import NotificationChoices


def next_start(choices: NotificationChoices) -> datetime | None:
    return None if choices.quiet_from is None else _next(choices.quiet_from, choices.zone)


def end_of_present(choices: NotificationChoices) -> datetime | None:
    """None unless it is quiet now."""
    if choices.quiet_from is None or choices.quiet_until is None:
        return None
    end = _next(choices.quiet_until, choices.zone)
    return end if end < _next(choices.quiet_from, choices.zone) else None


def _next(reading: time, zone: ZoneInfo) -> datetime:
    now = timezone.now()
    today = now.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    moments = (datetime.combine(day, reading, zone).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment > now)
