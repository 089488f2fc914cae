"""Telling those in the queue that a table has been found, and waits for them to confirm."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Ticket
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words
from games.notifications.telling import notify, withdraw_all_but


def _words(told: Arguments) -> Words:
    return Words(_("A ranked table is ready, and needs you to confirm."), reverse("ranked"))


MATCH_FOUND = NotificationKind(
    "match",
    gettext_lazy("A ranked match is found"),
    _words,
    lasts=timedelta(minutes=1),
    rate=Rate(12, timedelta(hours=1)),
)


def sweep() -> None:
    """Outside the queue's lock. Whoever has confirmed by now needs no telling."""
    asked = Ticket.objects.filter(proposal__isnull=False, confirmed=False)
    rows = list(asked.values_list("proposal", "user", "proposal__expires_at"))
    withdraw_all_but(MATCH_FOUND, {(str(proposal), user_id) for proposal, user_id, _end in rows})
    for proposal, end in {(proposal, end) for proposal, _user_id, end in rows}:
        at_it = [user_id for each, user_id, _end in rows if each == proposal]
        notify(at_it, MATCH_FOUND, str(proposal), {}, until=end)
