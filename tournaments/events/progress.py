"""Moves an event on as far as it can go. Any process may do so at any time, or twice."""

import logging
from datetime import datetime

from django.utils import timezone

from games.engine.rules import MIN_PLAYERS
from tournaments.events import drawing, online, stages
from tournaments.events.lock import draft_of, locked_event, note, round_in_play, store
from tournaments.events.scorebook import Scorebook
from tournaments.models import Deed, EntryStatus, Event, Status

logger = logging.getLogger(__name__)


def sweep() -> None:
    for event_id in Event.objects.filter(attend_at__lte=timezone.now()).values_list(
        "pk", flat=True
    ):
        try:
            attend_to(event_id)
        except Exception:
            # One event in trouble must not hold up the others.
            logger.exception("Event %s could not be moved on", event_id)


def attend_to(event_id: int) -> None:
    online.tend_tables(event_id)
    advance(event_id)


def advance(event_id: int) -> None:
    while _needs_draw(event := _take_due_step(event_id)):
        draw = drawing.next_draw(Scorebook(event))
        with locked_event(event_id) as current:
            if current.version != event.version:
                continue  # It was drawn elsewhere meanwhile, or from players who have changed.
            if draw.tables:
                drawing.store_draft(current, draw)
            else:
                stages.conclude(current, None, Deed.TOO_FEW)
            store(current)


def _take_due_step(event_id: int) -> Event:
    with locked_event(event_id) as event:
        if (
            _mend_places(event)
            or _start_on_schedule(event)
            or _close_round(event)
            or _release_on_time(event)
        ):
            store(event)
        if (attend_at := _next_attention(event)) != event.attend_at:
            event.attend_at = attend_at
            event.save(update_fields=["attend_at"])
        return event


def _mend_places(event: Event) -> bool:
    """Whatever changed in a finished event, its stored places follow."""
    return event.status == Status.FINISHED and stages.store_final_ranks(event)


def _start_on_schedule(event: Event) -> bool:
    if not (event.status == Status.OPEN and event.starts_itself and _is_due(event.starts_at)):
        return False
    if len(stages.starters(event)) >= MIN_PLAYERS:
        stages.begin(event, None)
    else:
        event.starts_itself = False
        note(event, None, Deed.NOT_STARTED)
    return True


def _close_round(event: Event) -> bool:
    played = round_in_play(event) if event.status == Status.RUNNING else None
    if played is None or played.tables.filter(finished_at=None).exists():
        return False
    stages.close_round(event, played)
    return True


def _release_on_time(event: Event) -> bool:
    draft = draft_of(event) if _is_due(event.release_at) and not event.is_paused else None
    if draft:
        stages.release(event, draft, None)
    return draft is not None


def _needs_draw(event: Event) -> bool:
    if event.status != Status.RUNNING or event.rounds.filter(finished_at=None).exists():
        return False
    # With too few it ends, unless an organiser is in charge and may yet add someone.
    return event.entries.filter(status=EntryStatus.IN).count() >= MIN_PLAYERS or (
        event.is_online and event.release_at is not None and not event.is_paused
    )


def _next_attention(event: Event) -> datetime | None:
    if event.status == Status.OPEN:
        return event.starts_at if event.starts_itself else None
    if event.is_over:
        return None
    if _needs_draw(event) or (event.is_online and round_in_play(event)):
        return event.attend_at if _is_due(event.attend_at) else timezone.now()
    return event.release_at if draft_of(event) and not event.is_paused else None


def _is_due(moment: datetime | None) -> bool:
    return moment is not None and moment <= timezone.now()
