"""The event that a player's home page names."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.queries import built_once, first
from games.door import Engagement
from tournaments.events.calls import long_overdue
from tournaments.models import Entry, EntryStatus, Event, Membership, Role, Status


@built_once
def _next_entry(user_id: int) -> QuerySet[Entry]:
    ahead = Event.objects.filter(status__in=(Status.OPEN, Status.RUNNING)).exclude(long_overdue())
    entries = Entry.objects.filter(
        user=user_id, status__in=(EntryStatus.IN, EntryStatus.WAITING), event__in=ahead
    )
    banning = Membership.objects.filter(user=user_id, role=Role.BANNED).values("club")
    welcome = entries.exclude(event__club__in=banning).select_related("event")
    return welcome.order_by("event__starts_at")[:1]


def next_event_of(user: User) -> Engagement | None:
    if (entry := first(_next_entry(user.pk))) is None:
        return None
    event, note = entry.event, ""
    if not entry.is_in:
        note = entry.get_status_display()
    elif event.status == Status.RUNNING:
        note = event.get_status_display()
    elif event.check_in_is_open and not entry.checked_in:
        note = _("Check in")
    return Engagement(event.starts_at, event.name, event.get_absolute_url(), note)
