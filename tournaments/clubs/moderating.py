"""Where clubs and events meet moderation."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import SanctionKind, User
from tournaments.clubs import players
from tournaments.events import entries
from tournaments.events.lock import locked_event, store
from tournaments.models import EntryStatus, Status


def withdraw_from_online_events(user: User, **kwargs: Any) -> None:
    entered = user.entries.filter(
        event__venue="online", event__status__in=(Status.OPEN, Status.RUNNING)
    )
    suspension = user.sanctions.in_force(SanctionKind.SUSPENSION).first()
    if suspension and suspension.expires_at:
        entered = entered.filter(
            Q(event__status=Status.RUNNING) | Q(event__starts_at__lt=suspension.expires_at)
        )
    for entry in entered.exclude(status=EntryStatus.OUT):
        with locked_event(entry.event_id) as event:
            entry.refresh_from_db()
            entries.withdraw(event, None, entry)
            store(event)


def rename_entries(user: User, **kwargs: Any) -> None:
    def rename() -> None:
        for event_id in user.entries.values_list("event", flat=True):
            with locked_event(event_id) as event:
                event.entries.filter(user=user).update(name=user.name)
                store(event)
        players.follow_rename(user)

    # Afterwards, because the rename holds rooms' locks, and an event's must come before those.
    transaction.on_commit(rename, robust=True)
