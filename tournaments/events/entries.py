"""Getting into and out of an event. The functions that take an `Event` need its lock."""

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.errors import RefusedError
from tournaments.events import drawing, marks, people, vacancies
from tournaments.events.acting import changing, check_not_over
from tournaments.events.lock import latest_round, note
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models import Deed, Entry, EntryStatus, Event, Role, Status
from tournaments.models.club import BELONGING


def register(event_id: int, user: User, *, namesake: bool = False) -> Entry:
    """`namesake` says that whoever was entered under their name is someone else."""
    with changing(event_id) as event:
        entry = people.Roll(event).entry_for(user.name, user, namesake=namesake)
        known, line = entry.pk is not None, entry.club_player
        if known and user.pk not in (entry.user_id, line and line.user_id):
            wording = _(
                "“%(name)s” is already entered by name. If that is you, you have your place, and "
                "an organiser can link it to your account."
            )
            raise RefusedError(wording % {"name": entry.name})
        if known and entry.status != EntryStatus.OUT:
            check_not_over(event)
            people.keep_lines([entry])
            entry.save()
            return entry
        if refusal := why_not_register(event, user, entry if known else None):
            raise RefusedError(refusal)
        if not event.entries.filter(user=user).exists():
            entry.user = user
        entry.checked_in = event.check_in_is_open
        admit(event, user, entry, over_capacity=False)
    return entry


def why_not_register(event: Event, user: User, entry: Entry | None) -> str:
    role = event.club.role_of(user)
    if event.is_over:
        return _("This event has finished.")
    if role == Role.BANNED:
        return _("You are banned from this club.")
    if marks.is_marked(user):
        return _("You cannot enter events while you are marked as a cheat.")
    if event.members_only and role not in BELONGING:
        return _("This event is for the club’s members.")
    if entry and not entry.may_rejoin:
        return _("An organiser withdrew you, so ask one to bring you back.")
    if entry is None and hasattr(event, "final_of"):
        return _("Places in this final come from the season’s table.")
    if event.status == Status.RUNNING:
        if not event.is_online:
            return _("Play has begun. Ask an organiser to add you.")
        if places_left(event) <= 0:
            return _("Play has begun, and every place is taken.")
    return why_closed_to_newcomers(event)


def why_closed_to_newcomers(event: Event) -> str:
    """A newcomer needs a next round that is open to all, or a real table to join now."""
    last = latest_round(event)
    if last and last.is_being_played and not (last.is_knockout or event.is_online):
        return ""
    if last and (last.is_knockout or drawing.is_knockout_round(event, last.number + 1)):
        return _("Places in the knockout are settled. A newcomer can only be a substitute.")
    if last and event.is_online and not drawing.has_round_after(event, last):
        return _("The last round has begun.")
    return ""


def check_in(event_id: int, user: User) -> None:
    with changing(event_id) as event:
        if not event.check_in_is_open:
            raise RefusedError(_("Check-in is open from an hour before the start until the start."))
        entry = people.entry_of(event, user)
        if entry is None or entry.status == EntryStatus.OUT:
            raise RefusedError(_("You are not entered in this event."))
        entry.checked_in = True
        entry.save()


def leave(event_id: int, user: User) -> None:
    with changing(event_id) as event:
        check_not_over(event)
        if entry := people.entry_of(event, user):
            withdraw(event, user, entry, may_rejoin=True)


def places_left(event: Event) -> int:
    return event.capacity - event.entries.filter(status=EntryStatus.IN).count()


def new_entry(event: Event, name: str, **fields: object) -> Entry:
    """Unsaved, with a name that nobody else in the event has. People come from `people.Roll`."""
    names = list(event.entries.values_list("name", flat=True))
    people.check_room_for_entry(len(names))
    return Entry(event=event, name=people.numbered(name, set(map(name_key, names))), **fields)


def admit(event: Event, actor: User | None, entry: Entry, *, over_capacity: bool) -> None:
    """Into the event, or onto the end of its waiting list."""
    marks.check_unmarked(entry)
    left = places_left(event)
    if over_capacity and event.capacity - left >= MAX_ENTRANTS:
        raise RefusedError(_("An event has at most %(limit)d players.") % {"limit": MAX_ENTRANTS})
    entry.status = EntryStatus.IN if left > 0 or over_capacity else EntryStatus.WAITING
    entry.entered_at, entry.may_rejoin = timezone.now(), True
    if event.status == Status.RUNNING:
        entry.seed = entry.seed or last_seed(event) + 1
        drawing.discard_draft(event)
    people.keep_lines([entry])
    entry.save()
    note(event, actor, Deed.ENTERED if entry.is_in else Deed.WAITLISTED, entry)


def last_seed(event: Event) -> int:
    seed: int = event.entries.aggregate(last=Max("seed", default=0))["last"]
    return seed


def withdraw(event: Event, actor: User | None, entry: Entry, *, may_rejoin: bool = False) -> None:
    """They keep their results and the seat that they are in, and are given no other."""
    if entry.status == EntryStatus.OUT:
        return
    entry.status, entry.checked_in = EntryStatus.OUT, False
    entry.may_rejoin = may_rejoin or actor is None or actor.pk == entry.user_id
    entry.save()
    note(event, actor, Deed.WITHDREW, entry)
    if entry.seats.filter(table__round__released_at=None).exists():
        drawing.discard_draft(event)
    vacancies.reseat(event, actor)
    fill_from_waiting_list(event)


def fill_from_waiting_list(event: Event) -> None:
    if event.status == Status.OPEN:
        for entry in event.entries.filter(status=EntryStatus.WAITING)[: max(0, places_left(event))]:
            entry.status = EntryStatus.IN
            entry.save()
            note(event, None, Deed.ENTERED, entry)
