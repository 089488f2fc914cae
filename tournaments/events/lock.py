"""An event's lock and its log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import door
from tournaments.events import endings
from tournaments.models import Deed, Entry, Event, LogLine, Round, Table


@contextmanager
def locked_event(event_id: int) -> Iterator[Event]:
    """An exception undoes everything inside."""
    with transaction.atomic():
        with door.for_row((Event, event_id)):
            event = Event.objects.select_for_update(no_key=True).get(pk=event_id)
        was_over = event.is_over
        yield event
        if event.is_online and event.is_over != was_over:
            endings.tell_tables(event)


def store(event: Event) -> None:
    """Call after any change within the event: its live pages and the sweep will then look."""
    event.version += 1
    event.attend_at = timezone.now()
    event.save()
    door.changed(f"event:{event.key}")


def note(
    event: Event,
    actor: User | None,
    deed: Deed,
    entry: Entry | None = None,
    other: Entry | None = None,
    *,
    at: Round | Table | None = None,
    **details: object,
) -> None:
    if isinstance(at, Table):
        details |= {"round": at.round.number, "table": at.number}
    elif at:
        details["round"] = at.number
    LogLine.objects.create(
        event=event, actor=actor, deed=deed, entry=entry, other=other, details=details
    )


def latest_round(event: Event) -> Round | None:
    """The last one released."""
    return event.rounds.filter(released_at__isnull=False).last()


def round_in_play(event: Event) -> Round | None:
    return event.rounds.filter(released_at__isnull=False, finished_at=None).first()


def draft_of(event: Event) -> Round | None:
    return event.rounds.filter(released_at=None).first()
