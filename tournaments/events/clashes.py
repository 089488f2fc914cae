"""Events that one person may be wanted at together."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.queries import built_once
from games.door import isolated
from tournaments.events.calls import long_overdue
from tournaments.models import Entry, EntryStatus, Event, Status
from tournaments.models.event import LIKELY_LENGTH


def warning_for(event: Event, user: User | None) -> str:
    """Nobody knows how long an event will last, so a clash is not refused."""
    if user is None or event.is_over:
        return ""
    begins, ends = _span_of(event)
    for other in _other_events_of(user.pk, event.pk):
        other_begins, other_ends = _span_of(other)
        if begins < other_ends and other_begins < ends:
            wording = _(
                "You are entered in %(name)s, which may be on at the same time. You can play at "
                "only one table at once, and a game that you miss counts as a loss."
            )
            return wording % {"name": isolated(other.name)}
    return ""


@built_once
def _other_events_of(user_id: int, event_id: int) -> QuerySet[Event]:
    entered = Entry.objects.filter(user=user_id).exclude(status=EntryStatus.OUT).values("event")
    ahead = Event.objects.filter(pk__in=entered, status__in=(Status.OPEN, Status.RUNNING))
    return ahead.exclude(pk=event_id).exclude(long_overdue()).order_by("starts_at")


def _span_of(event: Event) -> tuple[datetime, datetime]:
    now = timezone.now()
    begins = now if event.status == Status.RUNNING else max(now, event.starts_at)
    return begins, begins + LIKELY_LENGTH
