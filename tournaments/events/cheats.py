"""Takes a cheat out of every event, past or to come, and puts them back when the mark ends."""

from typing import Any

from accounts.models import SanctionKind
from tournaments.events import drawing, entries, marks, online, stages, vacancies
from tournaments.events.lock import locked_event, note, round_in_play, store
from tournaments.models import Deed, Entry, EntryStatus, Event, Role, Status


def follow_marks(**kwargs: Any) -> None:
    """Run when a mark is given or lifted, and by a sweep, as one may also run out."""
    for event_id in {entry.event_id for entry in _out_of_step()}:
        with locked_event(event_id) as event:
            for entry in _out_of_step(event=event):
                (_reinstate if entry.is_disqualified else _disqualify)(event, entry)
            if event.is_over:
                stages.store_final_ranks(event)
            store(event)


def _out_of_step(**among: object) -> list[Entry]:
    """Deleting a marked account gives nothing back."""
    every = Entry.objects.filter(**among).exclude(event__status=Status.CANCELLED).exclude(name="")
    marked = every.filter(marks.of_cheats())
    cleared = every.exclude(status_before_mark="").exclude(pk__in=marked.values("pk"))
    return [*marked.filter(status_before_mark=""), *cleared]


def _disqualify(event: Event, entry: Entry) -> None:
    # Read again: taking out another cheat may have moved them up from the waiting list.
    entry.refresh_from_db()
    entry.status_before_mark, was_checked_in = entry.status, entry.checked_in
    entry.save()
    note(event, None, Deed.DISQUALIFIED, entry)
    if not event.is_over:
        entries.withdraw(event, None, entry)
        entry.checked_in = was_checked_in
        entry.save()


def _reinstate(event: Event, entry: Entry) -> None:
    """The games that they missed meanwhile stay missed."""
    status, entry.status_before_mark = entry.status_before_mark, ""
    comes_back = status not in (entry.status, EntryStatus.OUT) and _may_come_back(event, entry)
    if comes_back:
        entry.status = status
    if comes_back and entry.is_in and event.status == Status.RUNNING:
        entry.seed = entry.seed or entries.last_seed(event) + 1
        drawing.discard_draft(event)
    entry.save()
    note(event, None, Deed.REINSTATED, entry)
    if not comes_back or event.is_over:
        return
    entries.fill_from_waiting_list(event)
    vacancies.reseat(event, None)
    seats = entry.seats.filter(table__round=round_in_play(event), table__finished_at=None)
    # Their online table may have opened without a chair for them, or gone on without them.
    if event.is_online and (seat := seats.first()) and (seat.is_absent or not seat.member_id):
        seat.is_absent = False
        seat.save()
        online.change_occupant(seat)


def _may_come_back(event: Event, entry: Entry) -> bool:
    if entry.seats.exists() and event.is_over:
        return True
    user = entry.user
    if event.is_over or event.club.role_of(user) == Role.BANNED:
        return False
    if user and event.is_online and user.sanctions.in_force(SanctionKind.SUSPENSION).exists():
        return False
    return entry.seats.exists() or not entries.why_closed_to_newcomers(event)
