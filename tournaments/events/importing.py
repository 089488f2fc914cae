"""Adds a list of entrants: first says what would happen to each row, then does exactly that."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from allauth.account.models import EmailAddress
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from accounts.word_filter import filtered_among
from games.errors import RefusedError
from tournaments.events import drawing, entries, people
from tournaments.events.acting import check_not_over, organising
from tournaments.events.field import give_place
from tournaments.events.lock import note
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models import Deed, Entry, EntryStatus, Event, ListedRow, Status
from tournaments.models.club import BELONGING
from tournaments.roster import Entrant, RosterError
from tournaments.roster.entrants import entrant_of
from tournaments.roster.rows import Candidate


class Fate(StrEnum):
    ENTERS = "enters"
    WAITS = "waits"
    ALREADY = "already"
    SKIPPED = "skipped"
    # Left out too, unless the organiser corrects it.
    FAULTY = "faulty"


@dataclass
class Amendments:
    """The organiser's own word on rows, by their numbers. It overrules the reader's."""

    edits: dict[int, dict[str, str]] = field(default_factory=dict)
    ticks: dict[int, bool] = field(default_factory=dict)


@dataclass
class Line:
    row: Candidate
    values: Mapping[str, str]
    digest: str
    tick: bool | None
    is_edited: bool
    remarks: list[str] = field(default_factory=list)
    fate: Fate = Fate.ENTERS
    is_ticked: bool = True
    entrant: Entrant | None = None
    entry: Entry | None = None

    @property
    def is_added(self) -> bool:
        return self.fate in (Fate.ENTERS, Fate.WAITS)

    @property
    def label(self) -> str:
        """What was not taken for a person is shown as it was written."""
        is_raw = self.row.left_out and not (self.is_ticked or self.is_edited)
        return (not is_raw and (self.values.get("name") or self.values.get("username"))) or (
            self.row.text[:120]
        )

    def settle(self, fate: Fate, why: str, *, is_ticked: bool = True) -> None:
        self.fate, self.is_ticked = fate, is_ticked
        self.remarks.insert(0, why)


def preview(event: Event, rows: Sequence[Candidate], amendments: Amendments) -> list[Line]:
    return _preview(people.Roll(event), rows, amendments)


def _preview(roll: people.Roll, rows: Sequence[Candidate], amendments: Amendments) -> list[Line]:
    event = roll.event
    check_not_over(event)
    if refusal := entries.why_closed_to_newcomers(event):
        raise RefusedError(refusal)
    lines = _lines(event, rows, amendments)
    for line in lines:
        _check(line)
    named = [(line, line.entrant) for line in lines if line.entrant]
    indecent = filtered_among(entrant.name for _line, entrant in named)
    for line, entrant in named:
        if entrant.name in indecent:
            wording = _("Row %(row)d has a word in it that this site does not allow.")
            line.settle(Fate.FAULTY, wording % {"row": line.row.number})
    _Matcher(roll).match([(line, entrant) for line, entrant in named if line.is_added])

    places = entries.places_left(event)
    if event.status == Status.RUNNING:
        places += MAX_ENTRANTS - event.capacity
    for line in [line for line in lines if line.is_added][max(places, 0) :]:
        line.fate = Fate.WAITS
    return lines


def _lines(event: Event, rows: Sequence[Candidate], amendments: Amendments) -> list[Line]:
    lines, times = [], Counter[str]()
    for row in rows:
        who = [name_key(row.values.get(key, "")) for key in ("name", "email", "username")]
        key = repr([*who, bool(row.left_out)])
        times[key] += 1
        digest = salted_hmac(f"listed row {event.key}", f"{key} {times[key]}", algorithm="sha256")
        edits, tick = amendments.edits.get(row.number, {}), amendments.ticks.get(row.number)
        lines.append(Line(row, row.values | edits, digest.hexdigest()[:32], tick, bool(edits)))
    return lines


def _check(line: Line) -> None:
    row = line.row
    if line.tick is False:
        line.settle(Fate.SKIPPED, _("You left this row out."), is_ticked=False)
    elif row.left_out and not line.tick:
        line.settle(Fate.FAULTY if row.in_doubt else Fate.SKIPPED, row.left_out, is_ticked=False)
    else:
        try:
            line.entrant = entrant_of(row.number, line.values)
            line.remarks += [] if line.is_edited else row.notes
        except RosterError as error:
            line.settle(Fate.FAULTY, str(error))


class _Matcher:
    """Finds each row's person in the club's list and the event. No two rows get the same one."""

    def __init__(self, roll: people.Roll) -> None:
        self.roll, self.event = roll, roll.event
        self.earlier = {
            row.digest: row.entry for row in self.event.listed_rows.select_related("entry")
        }
        # The row that has each person: by entry, or for an unsaved entry by its identity.
        self.holders: dict[object, Line] = {}
        self.namesakes = Counter[str]()

    def match(self, named: Sequence[tuple[Line, Entrant]]) -> None:
        named = _without_repeats(named)
        accounts = self._accounts_of([entrant for _line, entrant in named])
        times = Counter(name_key(entrant.name) for _line, entrant in named)
        # An address or a username is surer than a name, so those rows choose first.
        by_sureness = sorted(zip(named, accounts, strict=True), key=lambda each: each[1] is None)
        for (line, entrant), user in by_sureness:
            if not self._is_settled_by_an_earlier_list(line):
                self._place(line, entrant, user)
            if line.is_added and times[name_key(entrant.name)] > 1:
                line.remarks.append(_("Another row has this name. Both are kept."))

    def _accounts_of(self, entrants: Sequence[Entrant]) -> list[User | None]:
        """Only the club's members: nobody else has agreed, and a list must not probe for emails."""
        addresses = EmailAddress.objects.filter(
            user__club_roles__club=self.event.club_id, user__club_roles__role__in=BELONGING
        )
        by_email = {address.email: address.user for address in addresses.select_related("user")}
        return [
            by_email.get(each.email) or self.roll.member_called(each.username) for each in entrants
        ]

    def _is_settled_by_an_earlier_list(self, line: Line) -> bool:
        if line.is_edited or line.tick or line.digest not in self.earlier:
            return False
        entry = self.earlier[line.digest]
        if entry is None:
            why = _("This row was left out of an earlier list, or its player was deleted.")
            line.settle(Fate.SKIPPED, why, is_ticked=False)
            return True
        if entry.status == EntryStatus.OUT or entry.pk in self.holders:
            return False
        self._hold(line, entry)
        return True

    def _holder_of(self, entry: Entry) -> Line | None:
        return self.holders.get(entry.pk or ("new", id(entry)))

    def _place(self, line: Line, entrant: Entrant, user: User | None) -> None:
        entry = self.roll.entry_for(entrant.name, user)
        if user and self._holder_of(entry) and not self.event.is_online:
            # One person often fills in the form for a whole family.
            entry = self.roll.entry_for(entrant.name)
        if holder := self._holder_of(entry):
            if self.event.is_online or not self._is_namesake(entrant, holder, entry):
                line.settle(Fate.SKIPPED, _same_as(holder))
                return
            entry = self._namesake(entrant.name)
        self._hold(line, entry)
        if line.is_added and entrant.username and not entry.user_id:
            wording = _("No member of the club is called “%(name)s”.")
            line.remarks.append(wording % {"name": entrant.username[:40]})

    def _is_namesake(self, entrant: Entrant, holder: Line, entry: Entry) -> bool:
        """Two spellings that the club has merged are one person, whichever comes first."""
        first = holder.entrant.name if holder.entrant else ""
        if name_key(entrant.name) == name_key(first):
            return True
        spelling = self.roll.line_called(first)
        is_merged = spelling and spelling.merged_into_id and self.roll.held_by(spelling) is entry
        return not is_merged and name_key(entrant.name) == name_key(entry.name)

    def _namesake(self, name: str) -> Entry:
        """The list's second Ali is "Ali 2", whether or not he is in the event already."""
        while True:
            self.namesakes[name_key(name)] += 1
            numbered = f"{name} {self.namesakes[name_key(name)] + 1}"
            known = self.roll.line_called(numbered)
            is_anothers = known and (known.user_id or known.merged_into_id)
            if not (is_anothers or self.roll.member_called(numbered)):
                entry = self.roll.entry_for(numbered)
                if not self._holder_of(entry):
                    return entry

    def _hold(self, line: Line, entry: Entry) -> None:
        """Gives the row that person, and says what follows."""
        self.holders[entry.pk or ("new", id(entry))] = line
        line.entry = entry
        if entry.pk and entry.status != EntryStatus.OUT:
            line.settle(Fate.ALREADY, _("If this is someone else, edit the name."))
        elif self.event.is_online and not (entry.pk or entry.user_id):
            why = _("Not a member of the club. They can enter by the event’s link.")
            line.settle(Fate.SKIPPED, why)
            return
        elif refusal := self.roll.why_not_added(entry):
            line.settle(Fate.SKIPPED, refusal)
        elif entry.pk and not line.tick:
            why = _("They have withdrawn. Tick the row to bring them back.")
            line.settle(Fate.SKIPPED, why, is_ticked=False)
        elif entry.user:
            line.remarks.append(_("Linked to the account %(name)s.") % {"name": entry.user.name})
        if line.entrant and entry.name != line.entrant.name:
            line.remarks.append(_("Listed as “%(name)s”.") % {"name": entry.shown_name})


def _same_as(first: Line) -> str:
    return _("The same person as row %(row)d.") % {"row": first.row.number}


def _without_repeats(named: Sequence[tuple[Line, Entrant]]) -> list[tuple[Line, Entrant]]:
    """One name with one address is someone who sent the form twice."""
    firsts: dict[tuple[str, str], Line] = {}
    for line, entrant in named:
        first = firsts.setdefault((name_key(entrant.name), entrant.email), line)
        if entrant.email and first is not line:
            line.settle(Fate.SKIPPED, _same_as(first))
    return [(line, entrant) for line, entrant in named if line.is_added]


def summary_of(lines: Sequence[Line]) -> str:
    added = [
        (line.row.number, line.fate.value, line.entry.name, line.entry.user_id)
        for line in lines
        if line.entry and line.is_added
    ]
    return hashlib.sha256(repr(added).encode()).hexdigest()


def add_all(
    event_id: int,
    organiser: User,
    rows: Sequence[Candidate],
    amendments: Amendments,
    previewed: str,
) -> list[Line]:
    """`previewed` is the `summary_of` the lines that the organiser agreed to."""
    with organising(event_id, organiser) as event:
        roll = people.Roll(event)
        lines = _preview(roll, rows, amendments)
        if summary_of(lines) != previewed:
            raise RefusedError(
                _("The players have changed since that preview. Nothing was added; check it again.")
            )
        added = [(line, line.entry) for line in lines if line.entry and line.is_added]
        returning = [(line, entry) for line, entry in added if entry.pk]
        _enter(event, [(line, entry) for line, entry in added if not entry.pk])
        for line, entry in returning:
            give_place(roll, organiser, entry, over_capacity=line.fate is Fate.ENTERS)
        _remember(event, lines)
        if added:
            drawing.discard_draft(event)
            note(event, organiser, Deed.IMPORTED, count=len(added))
    return lines


def _enter(event: Event, new: Sequence[tuple[Line, Entry]]) -> None:
    for seed, (line, entry) in enumerate(new, entries.last_seed(event) + 1):
        entry.status = EntryStatus.IN if line.fate is Fate.ENTERS else EntryStatus.WAITING
        entry.given_seed = line.entrant.seed if line.entrant else None
        entry.seed = seed if event.status == Status.RUNNING else None
        entry.checked_in, entry.entered_at = event.check_in_is_open, timezone.now()
    people.keep_lines(entry for _line, entry in new)
    Entry.objects.bulk_create(entry for _line, entry in new)


def _remember(event: Event, lines: Sequence[Line]) -> None:
    ListedRow.objects.bulk_create(
        (
            ListedRow(event=event, digest=line.digest, entry=line.entry)
            for line in lines
            if line.tick is False or line.is_added or line.fate is Fate.ALREADY
        ),
        update_conflicts=True,
        unique_fields=["event", "digest"],
        update_fields=["entry"],
    )
