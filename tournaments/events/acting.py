"""The frame round everything that a person does to an event."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from tournaments.events import progress
from tournaments.events.lock import locked_event, store
from tournaments.models import Entry, Event, Status, Table
from tournaments.models.club import ORGANISING


@contextmanager
def changing(event_id: int) -> Iterator[Event]:
    """Locks the event, stores it, and then takes any step that the change has made due."""
    with locked_event(event_id) as event:
        if event.status == Status.CANCELLED:
            raise RefusedError(_("This event was cancelled."))
        yield event
        store(event)
    progress.advance(event_id)


@contextmanager
def organising(event_id: int, organiser: User) -> Iterator[Event]:
    with changing(event_id) as event:
        if event.club.role_of(organiser) not in ORGANISING:
            raise RefusedError(_("Only the club’s organisers can do that."))
        yield event


def check_not_over(event: Event) -> None:
    if event.is_over:
        raise RefusedError(_("This event has finished."))


def check_running(event: Event) -> None:
    check_not_over(event)
    if event.status != Status.RUNNING:
        raise RefusedError(_("This event has not started."))


def entry_in(event: Event, entry_id: int) -> Entry:
    if entry := event.entries.filter(pk=entry_id).first():
        return entry
    raise RefusedError(_("That player is not in this event."))


def table_in(event: Event, table_id: int) -> Table:
    if (
        table := Table.objects.select_related("round")
        .filter(round__event=event, pk=table_id)
        .first()
    ):
        return table
    raise RefusedError(
        _("That round has been drawn again since you opened it. Nothing was changed.")
    )
