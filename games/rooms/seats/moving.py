"""Hands one seat to another user, and back. Nothing else of its holder's goes with it.

The new holder has a member's row of their own. All that is sent is addressed to a row, so no socket
of the old holder's is sent another card, even if it misses the word to close.
"""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.errors import ForbiddenError, RefusedError
from games.live import passing, rotation, two_tables
from games.live.broadcast import send_on_commit
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, LiveTable, Notice
from games.models import Member, Parting, Regular, SeatLink
from games.rooms import admission, doubles, earshot, membership, regulars
from games.rooms.seats import names, standing


def check_may_take(table: LiveTable, seat: Member, user: User | None) -> None:
    """`user` is None for a visitor who has no name yet."""
    own = table.room.members.filter(user=user).first() if user else None
    if not (own and own.left_at is None):
        admission.check_welcome(table, user)
    if own is None:
        return
    _check_no_other_cards(table, seat, own)
    if (
        own.is_at_second_table
        or own.forerunners.exists()
        or own.seat_went_to_id not in (None, seat.pk)
    ):
        raise ForbiddenError(_("This browser already has another seat in this room."))


def _check_no_other_cards(table: LiveTable, seat: Member, own: Member) -> None:
    if deal := table.running:
        held = own.held_seat if own.held_in == deal.game.key else None
        if deal.seat_of(own) is not None or held not in (None, deal.seat_of(seat)):
            raise ForbiddenError(
                _("This browser has held other cards in this game, so it cannot have that seat.")
            )


def move(
    table: ChangingTable, giver: Member, user: User, because: Parting, *, is_vouched: bool = True
) -> Member:
    """Returns the new holder. Whoever had the seat before them may take it back.

    Unless a claim `is_vouched` for, the seat moves at once and its line waits for a host's word.
    """
    earlier = giver.forerunners.all()
    if own := earlier.filter(user=user).first():
        _undo_claims([*earlier.filter(left_at__gte=own.left_at).order_by("left_at"), giver])
        # It is back where it came from, and those who have had it since have no more say.
        earlier.filter(left_at__gte=own.left_at).update(seat_went_to=None)
        because = Parting.RETAKEN
    is_new = user.is_guest and not table.room.members.filter(user=user).exists()
    taker = _exchange(table, giver, user)
    if because is Parting.CLAIMED and taker.regular_id == giver.regular_id:
        because = Parting.ELSEWHERE
    elif not own:
        _pass_on_line(table, giver, taker, because, is_vouched=is_vouched, is_new=is_new)
    giver.forerunners.update(seat_went_to=taker)
    giver.seat_went_to, giver.left_because = None if own else taker, because
    giver.save(update_fields=["seat_went_to", "left_because"])
    wording = gettext_noop("The seat of %(name)s has moved to another browser.")
    table.notices.append(Notice(wording, taker.name))
    return taker


def _pass_on_line(
    table: ChangingTable,
    giver: Member,
    taker: Member,
    because: Parting,
    *,
    is_vouched: bool,
    is_new: bool,
) -> None:
    wanted, lines = giver.asks_to_be_id, [giver.regular_id, taker.regular_id]
    if wanted:
        names.stop_asking(giver)
    if wanted in lines:
        wanted = None
    if len(regulars.accounts_on(*lines)) > 1:
        return
    if because is Parting.CARRIED and not is_new:
        _join_lines(giver, taker)
    elif because is not Parting.CARRIED and not is_vouched:
        wanted = giver.regular_id
    elif regulars.other_rows_of(taker):
        # Only this browser changes lines, so that taking the seat back undoes it all.
        regulars.put_on_line(taker, giver.regular_id)
    else:
        taker.regular_id = regulars.merge(lines)
    if wanted:
        names.ask(table, taker, wanted)


def _join_lines(giver: Member, taker: Member) -> None:
    """A link may be opened on a borrowed phone, whose owner has a line of their own."""
    ids = [giver.regular_id, taker.regular_id]
    if len(set(filter(None, ids))) < 2 or regulars.have_met_in_a_game(*ids):
        return
    lines = [Regular.objects.get(pk=each or 0) for each in ids]
    # Only a guest's line can be taken out again.
    kept, moved = lines[::-1] if regulars.accounts_on(taker.regular_id) else lines
    giver.regular_id = taker.regular_id = regulars.merge_undoably(kept, moved)


def _undo_claims(holders: list[Member]) -> None:
    """In the order in which they had the seat. From the first claim on, they were someone else."""
    claimed = (n for n, row in enumerate(holders[:-1], 1) if row.left_because == Parting.CLAIMED)
    for impostor in holders[next(claimed, len(holders)) :]:
        if impostor.asks_to_be_id:
            names.stop_asking(impostor)
        regulars.split_off(impostor)


def take_back(room_id: int, user: User) -> None:
    with changing_table(room_id) as table:
        if table.find(user.pk):
            raise NoChangeError
        if (holder := holder_for(table, user)) is None:
            raise RefusedError(_("There is no seat here for you to take back."))
        _check_no_other_cards(table, holder, holder.forerunners.get(user=user))
        move(table, holder, user, Parting.RETAKEN)


def holder_for(table: LiveTable, user: User | None) -> Member | None:
    """Who has the seat that `user` may take back."""
    former = table.room.members.filter(user=user).first() if user else None
    return next((m for m in table.people if former and m.pk == former.seat_went_to_id), None)


def _exchange(table: ChangingTable, giver: Member, user: User) -> Member:
    taker = table.find(user.pk)
    assert giver.user is not None
    was_kept_out = taker is None and admission.is_full(table)
    if was_kept_out or (giver.is_host and giver.user.blocks.exists()):
        earshot.note_widening(table.room)
    passing.part(table, giver)
    was_host, giver.is_host, giver.left_at = giver.is_host, False, timezone.now()
    giver.save(update_fields=["is_host", "left_at"])
    table.members.remove(giver)
    table.departed.append(giver)
    if taker:
        # Spectators' messages are now to be kept from them.
        send_on_commit([(taker, {"type": "chat.released"})])
    else:
        taker = membership.add_person(table, user, only_watching=giver.only_watching)
    taker.is_host |= was_host
    _pass_on_place(table, giver, taker)
    _pass_on_cards(table, giver, taker)
    if giver.is_at_second_table:
        _exchange_at_second_table(table, giver, taker)
    standing.carry_over(table, [giver], taker)
    SeatLink.objects.filter(member__in=[giver, taker], is_used=False).delete()
    return taker


def _exchange_at_second_table(table: ChangingTable, giver: Member, taker: Member) -> None:
    giver.is_at_second_table = False
    giver.save(update_fields=["is_at_second_table"])
    if table.running and table.running.still_plays(taker):
        raise ForbiddenError(_("This browser already has another seat in this room."))
    room = two_tables.second_table_of(table.room)
    if room is None or not room.members.filter(stands_for=giver, left_at=None).exists():
        return
    with changing_table(room.pk) as second:
        seat = second.member(giver.user_id or 0)
        if earlier := room.members.filter(user=taker.user).first():
            _check_no_other_cards(second, seat, earlier)
        double = doubles.send_over(table, second, taker)
        passing.part(second, seat)
        seat.left_at = timezone.now()
        seat.save(update_fields=["left_at"])
        second.members.remove(seat)
        second.departed.append(seat)
        _pass_on_place(second, seat, double)
        _pass_on_cards(second, seat, double)


def _pass_on_place(table: ChangingTable, giver: Member, taker: Member) -> None:
    place = ("name", "position", "only_watching", "has_chair", *rotation.PLACE_IN_LINE)
    for field in place:
        setattr(taker, field, getattr(giver, field))
    taker.save(update_fields=[*place, "is_host"])
    giver.missed_handover = False
    giver.save(update_fields=["missed_handover"])
    table.members.sort(key=lambda member: member.position)


def _pass_on_cards(table: ChangingTable, giver: Member, taker: Member) -> None:
    """A finished game stays with whoever played it."""
    if (deal := table.running) and (player := deal.player_of(giver)):
        giver.held_in, giver.held_seat = deal.game.key, player.seat
        giver.save(update_fields=["held_in", "held_seat"])
        player.member, player.user = taker, taker.user
        player.save(update_fields=["member", "user"])
