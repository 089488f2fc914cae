"""Telling an event's entrants that it is about to start."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import door
from tournaments.models import Entry, EntryStatus, Event, Status

NOTICE = timedelta(minutes=15)


def _words(told: door.Arguments) -> door.Words | None:
    if (event := Event.objects.filter(key=told["event"]).first()) is None:
        return None
    values = {"event": door.isolated(event.name), "time": door.time_in_words(event.starts_at)}
    if event.check_in_is_open:
        sentence = _("%(event)s starts soon: %(time)s. Players must check in.") % values
    else:
        sentence = _("%(event)s starts soon: %(time)s.") % values
    return door.Words(sentence, event.get_absolute_url())


STARTING = door.NotificationKind(
    "event",
    gettext_lazy("An event that I have entered is about to start"),
    _words,
    lasts=NOTICE,
    rate=door.Rate(4, timedelta(hours=1)),
)


def sweep() -> None:
    """An event that is moved is told of again, and one that is begun or called off is withdrawn."""
    now = timezone.now()
    entries = Entry.objects.filter(
        event__status=Status.OPEN,
        event__starts_at__gt=now,
        event__starts_at__lte=now + NOTICE,
        status=EntryStatus.IN,
        user__isnull=False,
    )
    entrants = defaultdict(list)
    for event, start, user_id in entries.values_list("event__key", "event__starts_at", "user"):
        entrants[f"{event}.{int(start.timestamp())}", event, start].append(user_id)
    true = {(key, user_id) for (key, _event, _start), ids in entrants.items() for user_id in ids}
    door.withdraw_all_but(STARTING, true)
    for (key, event, start), ids in entrants.items():
        door.notify(ids, STARTING, key, {"event": event}, until=start)
