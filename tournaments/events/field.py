"""What organisers do to the field of players."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.posing import BOT_NAMES
from games.door import VERSIONS
from games.errors import RefusedError
from tournaments.events import entries, marks, online, people, tally, vacancies
from tournaments.events.acting import check_not_over, entry_in, organising
from tournaments.events.lock import note, round_in_play
from tournaments.models import Deed, Entry, EntryStatus, Event, LogLine, Seat, Status

MAX_BOTS_AT_ONCE = 16


def add_player(event_id: int, organiser: User, name: str, *, namesake: bool = False) -> Entry:
    """Someone who had withdrawn gets the same entry back. A `namesake` is another person."""
    with organising(event_id, organiser) as event:
        roll = people.Roll(event)
        entry = roll.entry_for(name, namesake=namesake)
        if entry.pk and entry.is_in:
            raise RefusedError(_("%(name)s is already entered.") % {"name": entry.shown_name})
        if entry.status == EntryStatus.WAITING and event.status == Status.OPEN:
            wording = _("%(name)s is already on the waiting list.")
            raise RefusedError(wording % {"name": entry.shown_name})
        give_place(roll, organiser, entry, over_capacity=event.status == Status.RUNNING)
    return entry


def give_place(roll: people.Roll, organiser: User, entry: Entry, *, over_capacity: bool) -> None:
    """To a newcomer, or to someone who comes back. The rounds that they missed stay missed."""
    event = roll.event
    check_not_over(event)
    if refusal := roll.why_not_added(entry):
        raise RefusedError(refusal)
    has_sat = entry.pk is not None and entry.seats.exists()
    if not has_sat and event.status != Status.OPEN:
        _check_open_to_newcomers(event)
    entry.checked_in = event.check_in_is_open or bool(entry.bot)
    entries.admit(event, organiser, entry, over_capacity=over_capacity)
    if has_sat:
        vacancies.reseat(event, organiser)
    if has_sat and (seat := _seat_in_play(event, entry)) and seat.is_absent:
        seat.is_absent = False
        seat.save()
        online.change_occupant(seat)


def _check_open_to_newcomers(event: Event) -> None:
    check_not_over(event)
    if refusal := entries.why_closed_to_newcomers(event):
        raise RefusedError(refusal)


def add_bots(event_id: int, organiser: User, policy: str, how_many: int = 1) -> None:
    with organising(event_id, organiser) as event:
        _check_open_to_newcomers(event)
        if not event.is_online:
            raise RefusedError(_("A bot cannot hold real cards."))
        if policy not in VERSIONS or not 1 <= how_many <= MAX_BOTS_AT_ONCE:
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
        if not entry.name or (event.is_online and not (entry.user or entry.bot)):
            raise RefusedError(_("That player has no account."))
        if entry.entered_as_id and not entry.club_player_id:
            raise RefusedError(_("This is a spare entry of someone who has another in this event."))
        give_place(people.Roll(event), organiser, entry, over_capacity=True)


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
    seats = entry.seats.filter(table__round=round_in_play(event), table__finished_at=None)
    return seats.order_by("is_absent").first()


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


def substitute(event_id: int, organiser: User, entry_id: int, name: str) -> None:
    """The newcomer takes over the seat, the seed and the score; a new row records who had them."""
    with organising(event_id, organiser) as event:
        check_not_over(event)
        entry, roll = entry_in(event, entry_id), people.Roll(event)
        seat = _seat_in_play(event, entry)
        if not (entry.is_in or seat):
            raise RefusedError(
                _("Only someone who is in the event, or has a seat, can be replaced.")
            )
        newcomer = roll.entry_for(name)
        if newcomer.pk and newcomer == vacancies.next_in_line(event, entry):
            # They have a score of their own, and need only the seat.
            entries.withdraw(event, organiser, entry)
            return
        marks.check_unmarked(newcomer)
        if entry.is_disqualified:
            wording = _("%(name)s was taken out by a moderator, and has no score to pass on.")
            raise RefusedError(wording % {"name": entry.shown_name})
        earlier = _earlier_entry(entry, newcomer)
        # Someone who takes their own place back may, though a substitute has it.
        newcomer.replaced_in = None
        if refusal := roll.why_not_added(newcomer):
            raise RefusedError(refusal)
        people.keep_lines([newcomer])
        user, name = newcomer.user, newcomer.name
        _check_has_not_watched(event, user)
        former = Entry(
            event=event,
            bot=entry.bot,
            name=entry.name,
            replaced_in=entry,
            status=EntryStatus.OUT,
            may_rejoin=False,
        )
        former.save()
        _hand_over_log(entry, former)
        if earlier:
            _hand_over_log(earlier, entry)
            earlier.delete()
        former.user = entry.user
        former.club_player, former.entered_as = entry.club_player, entry.entered_as
        entry.club_player, entry.entered_as = newcomer.club_player, newcomer.entered_as
        entry.user, entry.bot, entry.name, entry.status = user, "", name, EntryStatus.IN
        entry.save()
        former.save()
        note(event, organiser, Deed.SUBSTITUTED, entry, former)
        if seat:
            seat.is_absent = False
            seat.save()
            online.change_occupant(seat)


def _earlier_entry(place: Entry, newcomer: Entry) -> Entry | None:
    """Nobody may trade their own score for another, though they may take their own place back."""
    own = newcomer if newcomer.pk else None
    if own and (own.is_in or own.replaced_in_id not in (None, place.pk) or own.seats.exists()):
        raise RefusedError(
            _("%(name)s has already had a place in this event.") % {"name": own.name}
        )
    return own


def _check_has_not_watched(event: Event, user: User | None) -> None:
    playing = round_in_play(event)
    if (
        user
        and playing
        and playing.deals
        and user.memberships.filter(room__event_table__round=playing).exists()
    ):
        raise RefusedError(_("%(name)s has watched this round’s cards.") % {"name": user.name})


def _hand_over_log(former: Entry, heir: Entry) -> None:
    LogLine.objects.filter(entry=former).update(entry=heir)
    LogLine.objects.filter(other=former).update(other=heir)
