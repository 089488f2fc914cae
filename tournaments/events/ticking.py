"""Filling an event from the club's list: whom an organiser may tick, and what a tick does."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.errors import RefusedError
from tournaments.events import drawing, entries, people
from tournaments.events.acting import check_not_over, organising
from tournaments.events.field import give_place
from tournaments.events.lock import note
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models import ClubPlayer, Deed, Entry, EntryStatus, Event, LogLine, Status


class Choice(NamedTuple):
    """A line of the list, or a member who has none yet."""

    value: str
    name: str
    key: str
    line: ClubPlayer | None
    user: User | None
    entry: Entry | None
    other_names: list[str]
    can_be_ticked: bool


@dataclass
class Outcome:
    entered: int = 0
    waiting: int = 0
    checked_in: int = 0
    refusals: list[str] = field(default_factory=list)


def choices(roll: people.Roll) -> list[Choice]:
    other_names = people.other_names(roll.lines)
    found = []
    for line, user in _people_of(roll):
        entry = roll.held_by(line) if line else None
        name = line.name if line else user.name if user else ""
        value = f"p{line.pk}" if line and (line.user_id or not user) else f"m{user and user.pk}"
        others = other_names.get(line.pk, []) if line else []
        found.append(
            Choice(value, name, name_key(name), line, user, entry, others, _is_due(roll, entry))
        )
    return sorted(found, key=lambda choice: choice.key)


def _people_of(roll: people.Roll) -> Iterator[tuple[ClubPlayer | None, User | None]]:
    matched = {}
    for member in roll.members_without_lines():
        if (match := roll.match_for(member)) and match.pk not in matched:
            matched[match.pk] = member
        else:
            yield None, member
    for line in roll.lines.values():
        user = line.user or matched.get(line.pk)
        may_play = not roll.event.is_online or roll.belongs(user.pk if user else None)
        if may_play and not (line.merged_into_id or line.is_retired or roll.bans(line.user_id)):
            yield line, user


def _is_due(roll: people.Roll, entry: Entry | None) -> bool:
    """Whether a tick would do anything."""
    if entry is None:
        return True
    if entry.status == EntryStatus.OUT:
        return not entry.replaced_in_id
    if roll.event.status == Status.RUNNING:
        return not entry.is_in
    return roll.event.check_in_is_open and not entry.checked_in


def last_time(event: Event) -> Event | None:
    """The club's latest earlier event that was played, preferring one of the same name."""
    earlier = event.club.events.filter(
        status__in=(Status.RUNNING, Status.FINISHED), starts_at__lte=event.starts_at
    )
    earlier = earlier.exclude(pk=event.pk).order_by("-starts_at", "-pk")
    return (
        earlier.filter(name=event.name).first()
        or earlier.filter(venue=event.venue).first()
        or earlier.first()
    )


def who_came_to(event: Event) -> set[int]:
    """Their lines' ids. Someone who was entered and never seated did not come."""
    came = Q(seats__isnull=False) | Q(replaced_in__seats__isnull=False)
    lines = event.entries.filter(came).exclude(club_player=None)
    return set(lines.values_list("club_player", flat=True))


def add_ticked(event_id: int, organiser: User, ticked: Collection[str]) -> Outcome:
    """Whoever cannot be added is named in the outcome, and holds nobody else up."""
    with organising(event_id, organiser) as event:
        check_not_over(event)
        roll, outcome = people.Roll(event), Outcome()
        new, met = [], set()
        for entry in _entries_for(roll, ticked, outcome):
            if id(entry) in met or (entry.pk and not _is_due(roll, entry)):
                continue
            met.add(id(entry))
            if entry.pk:
                _bring_back(roll, organiser, entry, outcome)
            elif refusal := roll.why_not_added(entry):
                outcome.refusals.append(refusal)
            else:
                new.append(entry)
        if new:
            _admit_all(event, organiser, new)
        outcome.entered += sum(entry.is_in for entry in new)
        outcome.waiting += sum(not entry.is_in for entry in new)
    return outcome


def _entries_for(roll: people.Roll, ticked: Collection[str], outcome: Outcome) -> Iterator[Entry]:
    lines = {f"p{pk}": line for pk, line in roll.lines.items()}
    members = {f"m{member.pk}": member for member in roll.members}
    is_stale = False
    for value in ticked:
        if line := lines.get(value):
            yield roll.entry_for_line(line)
        elif member := members.get(value):
            yield roll.entry_for(member.name, member)
        else:
            is_stale = True
    if is_stale:
        outcome.refusals.append(_("Someone whom you ticked is no longer on the club’s list."))


def _bring_back(roll: people.Roll, organiser: User, entry: Entry, outcome: Outcome) -> None:
    event = roll.event
    if entry.status != EntryStatus.OUT and event.status == Status.OPEN:
        entry.checked_in = True
        people.keep_lines([entry])
        entry.save()
        note(event, organiser, Deed.CHECKED_IN, entry)
        outcome.checked_in += 1
        return
    try:
        give_place(roll, organiser, entry, over_capacity=event.status == Status.RUNNING)
    except RefusedError as refusal:
        outcome.refusals.append(str(refusal))
    else:
        outcome.entered += entry.is_in
        outcome.waiting += not entry.is_in


def _admit_all(event: Event, organiser: User, new: list[Entry]) -> None:
    """As `entries.admit` does, in a few queries however many there are."""
    if refusal := entries.why_closed_to_newcomers(event):
        raise RefusedError(refusal)
    places, started = entries.places_left(event), event.status == Status.RUNNING
    if started and event.capacity - places + len(new) > MAX_ENTRANTS:
        raise RefusedError(_("An event has at most %(limit)d players.") % {"limit": MAX_ENTRANTS})
    last_seed = entries.last_seed(event)
    for number, entry in enumerate(new, 1):
        entry.status = EntryStatus.IN if started or number <= places else EntryStatus.WAITING
        entry.checked_in = event.check_in_is_open
        entry.seed = last_seed + number if started else None
    people.keep_lines(new)
    Entry.objects.bulk_create(new)
    LogLine.objects.bulk_create(
        LogLine(
            event=event,
            actor=organiser,
            deed=Deed.ENTERED if entry.is_in else Deed.WAITLISTED,
            entry=entry,
        )
        for entry in new
    )
    drawing.discard_draft(event)
