"""The event that a player's home page names."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.door import Engagement
from tournaments.events.calls import long_overdue
from tournaments.models import EntryStatus, Event, Role, Status


def next_event_of(user: User) -> Engagement | None:
    ahead = Event.objects.filter(status__in=(Status.OPEN, Status.RUNNING)).exclude(long_overdue())
    entries = user.entries.filter(status__in=(EntryStatus.IN, EntryStatus.WAITING), event__in=ahead)
    banning = user.club_roles.filter(role=Role.BANNED).values("club")
    welcome = entries.exclude(event__club__in=banning).select_related("event")
    if (entry := welcome.order_by("event__starts_at").first()) is None:
        return None
    event, note = entry.event, ""
    if not entry.is_in:
        note = entry.get_status_display()
    elif event.status == Status.RUNNING:
        note = event.get_status_display()
    elif event.check_in_is_open and not entry.checked_in:
        note = _("Check in")
    return Engagement(event.starts_at, event.name, event.get_absolute_url(), note)
