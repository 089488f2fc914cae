"""Events that one person may be wanted at together."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.door import isolated
from tournaments.events.calls import long_overdue
from tournaments.models import EntryStatus, Event, Status
from tournaments.models.event import LIKELY_LENGTH


def warning_for(event: Event, user: User | None) -> str:
    """Nobody knows how long an event will last, so a clash is not refused."""
    if user is None or event.is_over:
        return ""
    entered = user.entries.exclude(status=EntryStatus.OUT).values("event")
    others = Event.objects.filter(pk__in=entered, status__in=(Status.OPEN, Status.RUNNING))
    begins, ends = _span_of(event)
    for other in others.exclude(pk=event.pk).exclude(long_overdue()).order_by("starts_at"):
        other_begins, other_ends = _span_of(other)
        if begins < other_ends and other_begins < ends:
            wording = _(
                "You are entered in %(name)s, which may be on at the same time. You can play at "
                "only one table at once, and a game that you miss counts as a loss."
            )
            return wording % {"name": isolated(other.name)}
    return ""


def _span_of(event: Event) -> tuple[datetime, datetime]:
    now = timezone.now()
    begins = now if event.status == Status.RUNNING else max(now, event.starts_at)
    return begins, begins + LIKELY_LENGTH
