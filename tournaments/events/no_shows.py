"""Telling someone who missed their online table, on whichever page they come back to."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import door
from tournaments.models import Entry, Event, Table


def _words(told: door.Arguments) -> door.Words | None:
    if (event := Event.objects.filter(key=told["event"]).first()) is None:
        return None
    wording = _("You missed your table in round %(round)d, and were withdrawn from %(event)s.")
    values = {"round": told["round"], "event": door.isolated(event.name)}
    return door.Words(wording % values, event.get_absolute_url())


WITHDRAWN = door.NotificationKind(
    "no_show",
    gettext_lazy("I am withdrawn from an event for missing my table"),
    _words,
    lasts=timedelta(days=1),
    rate=door.Rate(4, timedelta(hours=1)),
)


def tell(event: Event, entry: Entry, table: Table) -> None:
    if entry.user_id:
        told = {"event": event.key, "round": table.round.number}
        door.notify([entry.user_id], WITHDRAWN, f"{event.key}.{table.pk}", told)
