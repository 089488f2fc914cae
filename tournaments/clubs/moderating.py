"""Where clubs and events meet moderation."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import SanctionKind, User
from games.errors import ForbiddenError
from tournaments.events import entries
from tournaments.events.lock import locked_event, store
from tournaments.models import ClubRoom, EntryStatus, Status, Table
from tournaments.models.club import ORGANISING


def rooms_of_own_clubs(user: User, **kwargs: Any) -> Q | None:
    clubs = list(user.club_roles.filter(role__in=ORGANISING).values_list("club", flat=True))
    tables = Table.objects.filter(round__event__club__in=clubs, room__isnull=False)
    members_rooms = ClubRoom.objects.filter(club__in=clubs)
    return (
        Q(pk__in=tables.values("room")) | Q(pk__in=members_rooms.values("room")) if clubs else None
    )


def keep_entrants_from_moderating(room_id: int, user: User, **kwargs: Any) -> None:
    """An organiser who also plays is expected to run the event."""
    entry = user.entries.filter(event__rounds__tables__room=room_id).first()
    if entry and entry.event.club.role_of(user) not in ORGANISING:
        raise ForbiddenError(_("You are entered in this event, so someone else must moderate it."))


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

    # Afterwards, because the rename holds rooms' locks, and an event's must come before those.
    transaction.on_commit(rename, robust=True)
