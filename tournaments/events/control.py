"""What organisers do to an event as a whole."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.rules import MIN_PLAYERS
from games.errors import RefusedError, check_unchanged
from tournaments.events import drawing, entries, online, stages
from tournaments.events.acting import check_not_over, check_running, organising
from tournaments.events.lock import draft_of, latest_round, note, round_in_play, store
from tournaments.models import Club, Deed, Event, Format, Result, Status, Table

CHANGEABLE_AFTER_THE_START = (
    "name",
    "about",
    "round_count",
    "cut",
    "turn_seconds",
    "reserve_seconds",
    "on_timeout",
    "break_seconds",
    "grace_minutes",
    "capacity",
)


@transaction.atomic
def create(event: Event, organiser: User) -> Event:
    # Under the club's lock, as it may be going link-only just now.
    club = Club.objects.select_for_update(no_key=True).get(pk=event.club_id)
    event.is_unlisted = club.is_unlisted
    store(event)
    note(event, organiser, Deed.CREATED)
    return event


def edit(
    event_id: int,
    organiser: User,
    values: Mapping[str, object],
    read: Mapping[str, object] | None = None,
) -> None:
    with organising(event_id, organiser) as event:
        check_unchanged(event, values, read)
        changed = [name for name, value in values.items() if getattr(event, name) != value]
        if event.status != Status.OPEN and not set(changed) <= set(CHANGEABLE_AFTER_THE_START):
            raise RefusedError(_("The format, scoring and rules are fixed once an event starts."))
        rounds_before, had_cut = event.round_count, event.cut is not None
        for name in changed:
            setattr(event, name, values[name])
        if "venue" in changed:
            _check_entries_suit(event)
        if {"round_count", "cut"} & set(changed) and event.format != Format.KNOCKOUT:
            gains_cut = event.cut is not None and not had_cut
            _change_length(event, organiser, grows=gains_cut or event.round_count > rounds_before)
        if "break_seconds" in changed and event.status == Status.RUNNING:
            goes_on = event.break_seconds and not round_in_play(event)
            event.release_at = (
                timezone.now() + timedelta(seconds=event.break_seconds) if goes_on else None
            )
        entries.fill_from_waiting_list(event)
        if changed:
            note(event, organiser, Deed.EDITED, fields=changed)


def _check_entries_suit(event: Event) -> None:
    unsuited = (
        event.entries.filter(user=None, bot="")
        if event.is_online
        else event.entries.exclude(bot="")
    )
    if entry := unsuited.exclude(status="out").first():
        wording = (
            _("%(name)s has no account, so cannot play online.")
            if event.is_online
            else _("%(name)s is a bot, so cannot hold real cards.")
        )
        raise RefusedError(wording % {"name": entry.shown_name})


def _change_length(event: Event, organiser: User, *, grows: bool) -> None:
    last = latest_round(event)
    if last and last.is_knockout:
        raise RefusedError(_("The knockout has begun, so the rounds and the cut are fixed."))
    if last and event.round_count < last.number:
        raise RefusedError(
            _("Round %(number)d has already been released.") % {"number": last.number}
        )
    drawing.discard_draft(event)
    goes_on = drawing.has_round_after(event, last)
    if event.status == Status.FINISHED:
        if grows and goes_on:
            event.status = Status.RUNNING
            stages.store_final_ranks(event)
    elif last and last.finished_at and not goes_on:
        stages.conclude(event, organiser, Deed.FINISHED)


def start(event_id: int, organiser: User) -> None:
    with organising(event_id, organiser) as event:
        if event.status != Status.OPEN:
            raise RefusedError(_("This event has already started."))
        if len(stages.starters(event)) < MIN_PLAYERS:
            raise RefusedError(
                _("An event needs at least three players who have checked in.")
                if event.needs_check_in
                else _("An event needs at least three players.")
            )
        stages.begin(event, organiser)


def release(event_id: int, organiser: User, round_id: int) -> None:
    """`round_id` is the draft that they were looking at."""
    with organising(event_id, organiser) as event:
        check_running(event)
        draft = draft_of(event)
        if draft is None or draft.pk != round_id:
            raise RefusedError(_("That round has been released or drawn again since you looked."))
        if event.is_paused:
            raise RefusedError(_("The event is paused. Resume it first."))
        stages.release(event, draft, organiser)


def set_paused(event_id: int, organiser: User, *, paused: bool) -> None:
    with organising(event_id, organiser) as event:
        check_running(event)
        if paused != event.is_paused:
            event.is_paused = paused
            online.restart_waits(Table.objects.filter(round__event=event))
            note(event, organiser, Deed.PAUSED if paused else Deed.RESUMED)


def take_back_round(event_id: int, organiser: User, round_id: int) -> None:
    """Unmakes the latest round. Its results stay in the log, and its games keep their replays."""
    with organising(event_id, organiser) as event:
        last = latest_round(event)
        if last is None or last.pk != round_id:
            raise RefusedError(_("Only the latest round can be taken back."))
        if penalty := last.penalties.select_related("entry").first():
            wording = _("%(name)s was given a penalty in this round. Lift it first.")
            raise RefusedError(wording % {"name": penalty.entry.shown_name})
        for table in last.tables.all():
            online.close_room(table)
        stages.unseal(last)
        for result in Result.objects.filter(table__round=last).select_related("table__round"):
            note(
                event,
                organiser,
                Deed.UNDONE,
                at=result.table,
                game=result.number,
                was=result.finishes,
            )
        note(event, organiser, Deed.TAKEN_BACK, at=last)
        drawing.discard_draft(event)
        last.delete()
        event.status, event.release_at = Status.RUNNING, None
        stages.store_final_ranks(event)


def finish(event_id: int, organiser: User) -> None:
    with organising(event_id, organiser) as event:
        check_running(event)
        if playing := round_in_play(event):
            wording = _("%(round)s is still being played. Finish its tables, or take it back.")
            raise RefusedError(wording % {"round": playing})
        if latest_round(event) is None:
            raise RefusedError(_("Nothing has been played. Cancel the event instead."))
        stages.conclude(event, organiser, Deed.FINISHED)


def cancel(event_id: int, organiser: User) -> None:
    with organising(event_id, organiser) as event:
        check_not_over(event)
        stages.conclude(event, organiser, Deed.CANCELLED)


def settings_of(event: Event) -> dict[str, object]:
    return {
        f.name: getattr(event, f.name)
        for f in Event._meta.fields
        if f.editable and not f.primary_key
    }


@transaction.atomic
def copy_for_next_week(event: Event, organiser: User) -> Event:
    """The same settings and no players, on the next such weekday at the same clock time."""
    # Adding days to a zoned time keeps the clock's reading across a clock change.
    starts_at = event.local_start + timedelta(weeks=1)
    while starts_at < timezone.now():
        starts_at += timedelta(weeks=1)
    copy = create(Event(**settings_of(event) | {"starts_at": starts_at}), organiser)
    note(event, organiser, Deed.COPIED)
    return copy
