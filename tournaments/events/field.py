"""What organisers do to the field of players."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from games.bots import POLICIES
from games.errors import RefusedError
from games.models import Member
from games.rooms.membership import BOT_NAMES
from tournaments.events import entries, online, tally
from tournaments.events.acting import check_not_over, entry_in, organising
from tournaments.events.lock import latest_round, note, round_in_play
from tournaments.models import Deed, Entry, EntryStatus, Event, Role, Seat, Status

MAX_BOTS_AT_ONCE = 16


def add_player(event_id: int, organiser: User, name: str) -> Entry:
    with organising(event_id, organiser) as event:
        _check_open_to_newcomers(event)
        user = _account_for(event, name)
        entry = event.entries.filter(user=user).first() if user else None
        if entry and entry.is_in:
            raise RefusedError(_("%(name)s is already entered.") % {"name": entry.shown_name})
        entry = entry or entries.new_entry(event, user.name if user else name, user=user)
        entry.checked_in = event.check_in_is_open
        entries.admit(event, organiser, entry, over_capacity=event.status == Status.RUNNING)
    return entry


def _account_for(event: Event, name: str) -> User | None:
    """With real cards a name is only a name, unless a member of the club goes by it."""
    user = User.objects.filter(username_key=name_key(name), is_guest=False, is_active=True).first()
    role = event.club.role_of(user)
    if not event.is_online:
        is_member = role in (Role.OWNER, Role.ORGANISER, Role.MEMBER)
        return user if is_member and not event.entries.filter(user=user).exists() else None
    if user is None:
        raise RefusedError(
            _("No account is called “%(name)s”, and online play needs one.") % {"name": name}
        )
    if role == Role.BANNED:
        raise RefusedError(_("%(name)s is banned from this club.") % {"name": user.name})
    return user


def _check_open_to_newcomers(event: Event) -> None:
    check_not_over(event)
    if refusal := entries.why_closed_to_newcomers(event):
        raise RefusedError(refusal)


def add_bots(event_id: int, organiser: User, policy: str, how_many: int = 1) -> None:
    with organising(event_id, organiser) as event:
        _check_open_to_newcomers(event)
        if not event.is_online:
            raise RefusedError(_("A bot cannot hold real cards."))
        if policy not in POLICIES or not 1 <= how_many <= MAX_BOTS_AT_ONCE:
            raise RefusedError(
                _("Choose a kind of bot, and 1 to %(limit)d of them.") % {"limit": MAX_BOTS_AT_ONCE}
            )
        so_far = event.entries.exclude(bot="").count()
        for index in range(so_far, so_far + how_many):
            name = BOT_NAMES[index % len(BOT_NAMES)]
            entry = entries.new_entry(event, name, bot=policy, checked_in=True)
            entries.admit(event, organiser, entry, over_capacity=True)


def bring_in(event_id: int, organiser: User, entry_id: int) -> None:
    """From the waiting list, or back after withdrawing. The rounds that they missed stay missed."""
    with organising(event_id, organiser) as event:
        check_not_over(event)
        entry = entry_in(event, entry_id)
        if entry.is_in:
            return
        if not entry.seats.filter(table__round=latest_round(event)).exists():
            _check_open_to_newcomers(event)
        if not entry.name or (event.is_online and not (entry.user or entry.bot)):
            raise RefusedError(_("That player has no account."))
        if event.club.role_of(entry.user) == Role.BANNED:
            raise RefusedError(_("%(name)s is banned from this club.") % {"name": entry.name})
        entry.checked_in = event.check_in_is_open or bool(entry.bot)
        entries.admit(event, organiser, entry, over_capacity=True)
        if (seat := _seat_in_play(event, entry)) and seat.is_absent:
            seat.is_absent = False
            seat.save()
            online.change_occupant(seat)


def withdraw(event_id: int, organiser: User, entry_id: int, *, leaves_table: bool = False) -> None:
    with organising(event_id, organiser) as event:
        check_not_over(event)
        entry = entry_in(event, entry_id)
        entries.withdraw(event, organiser, entry)
        if leaves_table and not event.is_online and (seat := _seat_in_play(event, entry)):
            seat.is_absent = True
            seat.save()
            if not seat.table.seats.filter(is_absent=False).exists():
                tally.call_off_the_rest(event, seat.table)


def _seat_in_play(event: Event, entry: Entry) -> Seat | None:
    return entry.seats.filter(table__round=round_in_play(event), table__finished_at=None).first()


def set_checked_in(
    event_id: int, organiser: User, entry_id: int | None, *, checked_in: bool
) -> None:
    """Everyone, if no entry is named."""
    with organising(event_id, organiser) as event:
        if event.status != Status.OPEN:
            raise RefusedError(_("This event has already started."))
        if entry_id is None:
            event.entries.filter(status=EntryStatus.IN).update(checked_in=True)
            note(event, organiser, Deed.ALL_CHECKED_IN)
        elif (entry := entry_in(event, entry_id)).checked_in != checked_in:
            entry.checked_in = checked_in
            entry.save()
            note(event, organiser, Deed.CHECKED_IN if checked_in else Deed.CHECKED_OUT, entry)


def rename(event_id: int, organiser: User, entry_id: int, name: str) -> None:
    with organising(event_id, organiser) as event:
        entry = entry_in(event, entry_id)
        if entry.user or entry.bot or not entry.name:
            raise RefusedError(_("Only a player without an account can be renamed."))
        others = event.entries.exclude(pk=entry.pk).values_list("name", flat=True)
        entry.name = entries.numbered(name, set(map(name_key, others)))
        entry.save()
        note(event, organiser, Deed.RENAMED, entry)


def substitute(event_id: int, organiser: User, entry_id: int, name: str) -> None:
    """The newcomer takes over the seat, the seed and the score; a new row records who had them."""
    with organising(event_id, organiser) as event:
        check_not_over(event)
        entry, user = entry_in(event, entry_id), _account_for(event, name)
        if not entry.is_in:
            raise RefusedError(_("Only someone who is still in the event can be replaced."))
        if user:
            _free_to_substitute(event, user)
        successor = entries.new_entry(event, user.name if user else name)
        former = Entry(
            event=event, user=entry.user, bot=entry.bot, name=entry.name, replaced_in=entry
        )
        former.status, former.may_rejoin = EntryStatus.OUT, False
        entry.user, entry.bot, entry.name = user, "", successor.name
        entry.save()
        former.save()
        event.log.filter(entry=entry).update(entry=former)
        event.log.filter(other=entry).update(other=former)
        note(event, organiser, Deed.SUBSTITUTED, entry, former)
        if seat := _seat_in_play(event, entry):
            online.change_occupant(seat)


def _free_to_substitute(event: Event, user: User) -> None:
    """Nobody may trade their own score for a better one, or play cards that they have seen."""
    own = event.entries.filter(user=user).first()
    if own and (own.is_in or own.replaced_in_id or own.seats.exists()):
        raise RefusedError(
            _("%(name)s has already had a place in this event.") % {"name": user.name}
        )
    playing = round_in_play(event)
    if (
        playing
        and playing.deals
        and Member.objects.filter(user=user, room__event_table__round=playing).exists()
    ):
        raise RefusedError(_("%(name)s has watched this round’s cards.") % {"name": user.name})
    if own:
        own.delete()
