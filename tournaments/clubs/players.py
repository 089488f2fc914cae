"""A club's list of players: adding, renaming and removing a line, and following its account."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.errors import RefusedError, check_unchanged
from tournaments.clubs.membership import locked_club
from tournaments.events import naming, people
from tournaments.events.lock import locked_event, store
from tournaments.models import Club, ClubPlayer, Entry, Event, MergedBy, Status, Venue
from tournaments.models.club import BELONGING, ORGANISING


@contextmanager
def keeping_list(club_id: int, organiser: User) -> Iterator[Club]:
    with locked_club(club_id) as club:
        if club.role_of(organiser) not in ORGANISING:
            raise RefusedError(_("Only the club’s organisers can do that."))
        yield club


@contextmanager
def holding_events(club: Club, *line_ids: int) -> Iterator[dict[int, Event]]:
    """Under the club's lock: locks these lines' events, and each that could yet enter them."""
    theirs = Entry.objects.filter(Q(club_player__in=line_ids) | Q(entered_as__in=line_ids))
    wanted = Q(status__in=(Status.OPEN, Status.RUNNING)) | Q(pk__in=theirs.values("event"))
    with ExitStack() as locks:
        ids = list(club.events.filter(wanted).order_by("pk").values_list("pk", flat=True))
        yield {pk: locks.enter_context(locked_event(pk)) for pk in ids}


def line_in(club: Club, line_id: int) -> ClubPlayer:
    if line := club.players.filter(pk=line_id, merged_into=None).first():
        return line
    raise RefusedError(_("That line has been merged or deleted since you looked."))


def add(club_id: int, organiser: User, name: str) -> ClubPlayer:
    """A member's name gives their account's line."""
    with keeping_list(club_id, organiser) as club:
        members = User.objects.filter(club_roles__club=club, club_roles__role__in=BELONGING)
        member = members.named(name)
        if known := club.players.filter(key=name_key(name)).first():
            wording = _("“%(name)s” is on the list already. Give a namesake a surname or a number.")
            raise RefusedError(wording % {"name": known.name})
        line = ClubPlayer(club=club, user=member, was_listed=True)
        people.add_lines(club, [line.call(member.name if member else name)])
    return line


def rename(
    club_id: int, organiser: User, line_id: int, name: str, read: Mapping[str, object] | None = None
) -> None:
    with keeping_list(club_id, organiser) as club:
        line = line_in(club, line_id)
        check_unchanged(line, ["name"], read)
        naming.rename_line(line, name)
    naming.spread_name(line)


def set_retired(club_id: int, organiser: User, line_id: int, *, retired: bool) -> None:
    with keeping_list(club_id, organiser) as club:
        line = line_in(club, line_id)
        line.is_retired = retired
        line.save(update_fields=["is_retired"])


def delete(club_id: int, organiser: User, line_id: int) -> None:
    with keeping_list(club_id, organiser) as club, holding_events(club, line_id):
        line = line_in(club, line_id)
        if entry := line.entries.select_related("event").first():
            wording = _("%(name)s has an entry in %(event)s, so their line stays.")
            raise RefusedError(wording % {"name": line.name, "event": entry.event.name})
        line.delete()


def lines_of(user: User) -> list[int]:
    """Their account's lines in every club, and all that is merged into those."""
    return _with_all_merged(list(user.club_lines.values_list("pk", flat=True)))


def _with_all_merged(newest: list[int]) -> list[int]:
    found = []
    while newest:
        found += newest
        newest = list(
            ClubPlayer.objects.filter(merged_into__in=newest).values_list("pk", flat=True)
        )
    return found


def entries_of(user: User) -> Q:
    """Those of their account, and those that an organiser entered by name."""
    lines = lines_of(user)
    return Q(user=user) | Q(club_player__in=lines) | Q(entered_as__in=lines)


def matched_by_name(user: User) -> QuerySet[ClubPlayer]:
    """Typed lines that their account was given for its name alone, so perhaps someone else's."""
    return ClubPlayer.objects.filter(merged_into__user=user, merged_by=MergedBy.NAME)


def entries_typed_as(user: User, typed: Iterable[ClubPlayer]) -> QuerySet[Entry]:
    """Those that a split would give back. Online, only the account can have played."""
    lines = _with_all_merged([line.pk for line in typed])
    held = Entry.objects.filter(club_player__user=user, entered_as__in=lines)
    return held.exclude(user=user, event__venue=Venue.ONLINE)


def let_go_of_matches(user: User) -> list[int]:
    """Splits those lines off with no lock, for an account's deletion. Returns the events' ids."""
    events: list[int] = []
    for typed in matched_by_name(user):
        theirs = entries_typed_as(user, [typed])
        events += theirs.values_list("event", flat=True)
        theirs.update(club_player=typed, user=None)
        typed.entries.filter(entered_as=typed).update(entered_as=None)
        typed.merged_into, typed.merged_by = None, ""
        typed.save()
    return events


def follow_rename(user: User) -> None:
    """Call with no lock. A name that a moderator took away goes wherever it was also typed."""
    for club_id in list(user.club_lines.values_list("club", flat=True)):
        with locked_club(club_id) as club:
            if (line := club.players.filter(user=user).first()) is None:
                continue
            former, own = line.key, lines_of(user)
            line.call(user.name).save(update_fields=["name", "key"])
            for typed in club.players.filter(pk__in=own, user=None, key=former):
                taken = set(club.players.filter(user=None).values_list("key", flat=True))
                typed.call(people.numbered(user.name, taken)).save(update_fields=["name", "key"])
            with holding_events(club, *own) as events:
                for entry in Entry.objects.filter(entries_of(user), event__club=club, user=None):
                    if people.is_numbering_of(name_key(entry.name), former):
                        naming.name_after_line(events[entry.event_id], [entry], line)
                        store(events[entry.event_id])
