"""Adds a list of entrants: first says what would happen to each row, then does exactly that."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.errors import RefusedError
from tournaments.events import drawing, entries, people
from tournaments.events.acting import check_not_over, organising
from tournaments.events.lock import note
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models import Deed, Entry, EntryStatus, Event, Status
from tournaments.models.club import BELONGING
from tournaments.roster import Entrant


class Fate(StrEnum):
    ENTERS = "enters"
    WAITS = "waits"
    SKIPPED = "skipped"


class Line(NamedTuple):
    entrant: Entrant
    fate: Fate
    name: str
    user: User | None
    remarks: list[str]


def preview(event: Event, entrants: Sequence[Entrant]) -> list[Line]:
    check_not_over(event)
    if refusal := entries.why_closed_to_newcomers(event):
        raise RefusedError(refusal)
    listed = list(event.entries.values_list("name", "user"))
    names, user_ids = {name_key(name) for name, _user in listed}, {user for _name, user in listed}
    on_the_list, accounts = set(names), _accounts_of(event, entrants)
    places = entries.places_left(event)
    if event.status == Status.RUNNING:
        places += MAX_ENTRANTS - event.capacity

    lines = []
    for entrant, user in zip(entrants, accounts, strict=True):
        if reason := _why_skipped(event, user, user_ids):
            lines.append(Line(entrant, Fate.SKIPPED, entrant.name, user, [reason]))
            continue
        wanted = user.name if user and event.is_online else entrant.name
        name = people.numbered(wanted, names)
        remarks = _remarks(entrant, user, name, already=name_key(wanted) in on_the_list)
        lines.append(Line(entrant, Fate.ENTERS if places > 0 else Fate.WAITS, name, user, remarks))
        names.add(name_key(name))
        if user:
            user_ids.add(user.pk)
        places -= 1
    if len(listed) + sum(line.fate is not Fate.SKIPPED for line in lines) > people.MAX_ENTRIES:
        wording = _("An event holds %(limit)d names, counting those who wait or have withdrawn.")
        raise RefusedError(wording % {"limit": people.MAX_ENTRIES})
    return lines


def _accounts_of(event: Event, entrants: Sequence[Entrant]) -> list[User | None]:
    """Only the club's members: nobody else has agreed, and a list must not probe for emails."""
    members = User.objects.filter(club_roles__club=event.club, club_roles__role__in=BELONGING)
    by_name = {member.username_key: member for member in members}
    addresses = EmailAddress.objects.filter(user__in=members, email__in=[e.email for e in entrants])
    by_email = {address.email: address.user for address in addresses.select_related("user")}
    entered = set(event.entries.values_list("user", flat=True))

    def account_of(entrant: Entrant) -> User | None:
        stated = by_email.get(entrant.email) or by_name.get(name_key(entrant.username))
        namesake = None if entrant.username else by_name.get(name_key(entrant.name))
        # With real cards, a second person of a member's name is somebody else.
        in_doubt = (
            not event.is_online and namesake and (entrant.shares_name or namesake.pk in entered)
        )
        return stated or (None if in_doubt else namesake)

    return list(map(account_of, entrants))


def _why_skipped(event: Event, user: User | None, entered: set[int]) -> str:
    if user is None:
        return (
            _("Not a member of the club. They can enter by the event’s link.")
            if event.is_online
            else ""
        )
    return _("This account is already on the list.") if user.pk in entered else ""


def _remarks(entrant: Entrant, user: User | None, name: str, *, already: bool) -> list[str]:
    remarks = []
    if user:
        remarks.append(_("Linked to the account %(name)s.") % {"name": user.name})
    elif entrant.username:
        remarks.append(
            _("No member of the club is called “%(name)s”.") % {"name": entrant.username[:40]}
        )
    if already:
        remarks.append(_("Someone of this name is already in the event. Both are kept."))
    elif entrant.shares_name:
        remarks.append(_("Another row has this name. Both are kept."))
    if name != entrant.name:
        remarks.append(_("Listed as “%(name)s”.") % {"name": name})
    return remarks


def summary_of(lines: Sequence[Line]) -> list[list[object]]:
    return [[line.fate.value, line.name, line.user and line.user.pk] for line in lines]


def add_all(
    event_id: int, organiser: User, entrants: Sequence[Entrant], previewed: list[list[object]]
) -> int:
    """`previewed` is the `summary_of` the lines that the organiser agreed to."""
    with organising(event_id, organiser) as event:
        lines = preview(event, entrants)
        if summary_of(lines) != previewed:
            raise RefusedError(
                _("The players have changed since that preview. Nothing was added; check it again.")
            )
        kept = [line for line in lines if line.fate is not Fate.SKIPPED]
        started, last_seed = event.status == Status.RUNNING, entries.last_seed(event)
        Entry.objects.bulk_create(
            Entry(
                event=event,
                name=line.name,
                user=line.user,
                status=EntryStatus.IN if line.fate is Fate.ENTERS else EntryStatus.WAITING,
                given_seed=line.entrant.seed,
                seed=seed if started else None,
            )
            for seed, line in enumerate(kept, last_seed + 1)
        )
        drawing.discard_draft(event)
        note(event, organiser, Deed.IMPORTED, count=len(kept))
    return len(kept)
