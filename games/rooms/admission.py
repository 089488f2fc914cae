"""Who may come into a room, and who may no longer stay."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, SanctionKind, Switches, User
from games.display.measures import removal_of
from games.errors import ClosedError, ForbiddenError
from games.live import two_tables
from games.live.table import LiveTable
from games.models import Member
from games.rooms.keepers import keeper_of
from games.rooms.regulars import bar_holds, other_rows_of

MAX_PEOPLE = 50


def check_may_play(user: User | None) -> None:
    if (user is None or user.is_guest) and not Switches.current().guests_allowed:
        raise ForbiddenError(_("This site is closed to guests just now. Sign in to play."))
    if user and user.sanctions.in_force(SanctionKind.SUSPENSION).exists():
        raise ForbiddenError(_("You are suspended."))


def check_admission(table: LiveTable, user: User | None, *, only_watching: bool) -> None:
    check_welcome(table, user)
    if twin_of(table, user) is None:
        _check_space(table, user, only_watching=only_watching)


def twin_of(table: LiveTable, user: User | None) -> Member | None:
    """The same person, if they are in the room in another browser."""
    lines = table.room.members.filter(user=user).values_list("regular", flat=True)
    line = lines.first() if user else None
    others = (person for person in table.people if person.user != user)
    return next((person for person in others if line and person.regular_id == line), None)


def check_welcome(table: LiveTable, user: User | None) -> None:
    """All but whether there is space, which someone who takes over a seat does not need."""
    room = table.room
    former = room.members.filter(user=user).first() if user else None
    rows = [former, *other_rows_of(former)] if former else []
    for row in rows:
        if bar_holds(row, against=rows[0]):
            if row.barred_because:
                raise ForbiddenError(removal_of(row))
            raise ForbiddenError(_("The host removed you from this room. You can try again later."))
    if Sanction.objects.in_force(SanctionKind.SUSPENSION).filter(
        user__in=[row.user_id for row in rows[1:]]
    ):
        raise ForbiddenError(_("You are suspended."))
    if former and former.regular and former.regular.is_banned:
        raise ForbiddenError(_("You were removed from this room for good."))
    if refusal := room.kind.refusal_at_the_door:
        raise (ClosedError if room.closed_at else ForbiddenError)(str(refusal))
    if room.closed_at:
        raise ClosedError(_("This room is closed."))
    check_may_play(user)
    keeper_of(room).check_admission(room, user)
    if room.accounts_only and (user is None or user.is_guest):
        raise ForbiddenError(_("This room is for people with accounts. Sign in to join it."))
    if room.is_locked and not former:
        raise ForbiddenError(_("This room is locked to newcomers."))
    if user is None or user.pk == doorkeeper_of(table):
        return
    if _blocked_by_host(table) & {user.pk, *(row.user_id for row in rows)}:
        raise ForbiddenError(_("This room is not open to you."))


def is_full(table: LiveTable) -> bool:
    playing, room = sum(not person.only_watching for person in table.people), table.room
    second = two_tables.second_table_of(room) if table.is_split else None
    seats = room.seats + (second.seats if second else 0)
    return len(table.people) >= MAX_PEOPLE or (not room.allow_spectators and playing >= seats)


def _check_space(table: LiveTable, user: User | None, *, only_watching: bool) -> None:
    if len(table.people) >= MAX_PEOPLE:
        raise ForbiddenError(
            _("This room is full: it holds %(limit)d people.") % {"limit": MAX_PEOPLE}
        )
    if not table.room.allow_spectators:
        if only_watching:
            raise ForbiddenError(_("This room does not allow spectators."))
        # Whoever hosts for the evening sets the seats, and could fill them against a co-host.
        if is_full(table) and not table.room.members.filter(user=user, is_cohost=True).exists():
            raise ForbiddenError(_("Every seat is taken, and this room does not allow spectators."))


def unwelcome(table: LiveTable) -> list[Member]:
    """Those whom the host has since shut out. Whoever is in a running game may finish it."""
    blocked, deal = _blocked_by_host(table), table.running
    no_guests = table.room.accounts_only or not Switches.current().guests_allowed
    shut_out = table.room.regulars.filter(Q(is_banned=True) | Q(members__user__in=blocked))
    lines = set(shut_out.values_list("pk", flat=True)) if table.room.kind.is_hosted else set()
    return [
        person
        for person in table.people
        if person.user
        and (
            person.user_id in blocked
            or person.regular_id in lines
            or (person.user.is_guest and no_guests)
        )
        and not (
            person.user_id == doorkeeper_of(table) or (deal and deal.seat_of(person) is not None)
        )
        and not (person.stands_for_id or two_tables.is_playing_there(person))
    ]


def doorkeeper_of(table: LiveTable) -> int | None:
    """The user whose blocks keep people out: a kept room's owner, or else the host."""
    if table.room.is_kept:
        return table.room.owner_id
    return table.host.user_id if table.host else None


def _blocked_by_host(table: LiveTable) -> set[int]:
    if (blocker := doorkeeper_of(table)) is None:
        return set()
    return set(Block.objects.filter(blocker=blocker).values_list("blocked", flat=True))
