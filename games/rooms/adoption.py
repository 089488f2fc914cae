"""Moves a guest's rooms and games to the account that they sign up for or sign in to."""

import re
from itertools import count
from typing import Any

from accounts.models import User
from games.live import passing
from games.live.changes import NoChangeError, changing_table
from games.live.redrawing import changing
from games.live.two_tables import is_playing_there
from games.models import Career, ChatMessage, Game, Member, Parting, Player, Regular, Room
from games.rooms import admission, chat, membership, regulars


def adopt_guest_history(guest: User, account: User, **kwargs: Any) -> None:
    with changing(guest) as room_ids:
        # An older account may be someone else's, or one that they keep apart from these games.
        if guest.heir_id == account.pk:
            _take_new_name(guest, account.name, room_ids)
        _adopt(guest, account)


def _take_new_name(guest: User, name: str, locked_room_ids: list[int]) -> None:
    for player in guest.seats.select_related("game"):
        others = player.game.players.exclude(pk=player.pk)
        taken = {other.casefold() for other in others.values_list("name", flat=True)}
        candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
        player.name = next(each for each in candidates if each.casefold() not in taken)
        player.save(update_fields=["name"])
    guest.memberships.exclude(left_at=None).update(name=name)
    former = re.compile(rf"(?<!\w){re.escape(guest.name)}(?!\w)")
    for room in guest.named_rooms.filter(name__contains=guest.name, name_is_fixed=False):
        room.name = name.join(former.split(room.name))[: Room._meta.get_field("name").max_length]
        room.save(update_fields=["name"])
    for room_id in locked_room_ids:
        with changing_table(room_id) as table:
            if member := table.find(guest.pk):
                member.name = membership.distinct_name(table, name, of=member)
                member.save(update_fields=["name"])
                chat.resend_history(table)


def _adopt(guest: User, account: User) -> None:
    for room_id in guest.memberships.order_by("room_id").values_list("room_id", flat=True):
        with changing_table(room_id) as table:
            as_guest, as_account = table.find(guest.pk), table.find(account.pk)
            # One person cannot hold two seats, nor swap one for another in a running game.
            players = table.running.players if table.running else ()
            sits_already = any(player.user_id == account.pk for player in players)
            sits_already |= as_account is not None and is_playing_there(as_account)
            if as_guest and (spare := as_guest if sits_already else as_account):
                membership.depart(table, spare)
            # No other player's phone may uncover an account's hand.
            if as_guest and any(each.shares_with_id == as_guest.pk for each in table.people):
                passing.part(table, as_guest)
            _merge_members(table.room, guest, account)
    _show_out_if_banned(account)
    Career.forget(Game.objects.filter(players__user=guest), also=account.pk)
    guest.seats.exclude(game__players__user=account).update(user=account)
    # What is left is in games that the account played too, and will belong to nobody.
    guest.seats.update(name="")
    guest.named_rooms.update(named_by=account)
    guest.uploads.update(uploader=account)


def _show_out_if_banned(account: User) -> None:
    """They came in as a guest. As with a block, they may finish a game that is running."""
    rows = account.memberships.filter(regular__is_banned=True, room__parent=None)
    rows.update(is_cohost=False)
    for room_id in rows.filter(left_at=None).order_by("room").values_list("room", flat=True):
        with changing_table(room_id) as table:
            if (member := table.member(account.pk)) not in admission.unwelcome(table):
                raise NoChangeError
            membership.depart(table, member, Parting.BANNED)


def _line_for(room: Room, guest: User, account: User) -> int | None:
    """The guest's row goes to the account. Its line's other rows go too, if they may be theirs."""
    rows = room.home.members.select_related("regular")
    visitor, own = rows.filter(user=guest).first(), rows.filter(user=account).first()
    own_line, own_id = (own.regular, own.regular_id) if own else (None, None)
    if visitor is None or visitor.regular is None or visitor.regular == own_line:
        return own_id
    line, is_shared = visitor.regular, bool(regulars.other_rows_of(visitor))
    spares_the_owner = line.is_banned and room.owner_id == account.pk
    is_anothers = is_shared and (
        regulars.accounts_on(line.pk) or regulars.have_met_in_a_game(line.pk, own_id)
    )
    if spares_the_owner or is_anothers:
        line = Regular.objects.create(
            room=room,
            has_left=line.has_left,
            came_from_lobby=line.came_from_lobby,
            is_banned=line.is_banned and not spares_the_owner,
        )
        regulars.put_on_line(visitor, line.pk)
    elif is_shared and own_line:
        return regulars.merge_undoably(own_line, line)
    return regulars.merge([own_id, line.pk])


def _merge_members(room: Room, guest: User, account: User) -> None:
    """Keeps one row: the one that is in the room now, or else the account's."""
    regular_id = _line_for(room, guest, account)
    rows = Member.objects.filter(room=room, user__in=[guest, account])
    kept, *others = sorted(rows, key=lambda row: (row.left_at is not None, row.user_id == guest.pk))
    kept.regular_id = regular_id
    for other in others:
        kept.is_cohost |= other.is_cohost
        kept.is_silenced |= other.is_silenced
        if other.held_in:
            kept.held_in, kept.held_seat = other.held_in, other.held_seat
        if kept.left_at and other.seat_went_to_id:
            kept.seat_went_to_id, kept.left_at = other.seat_went_to_id, other.left_at
            kept.left_because = other.left_because
        if other.barred_because:
            kept.barred_until, kept.barred_because = other.barred_until, other.barred_because
        ChatMessage.objects.filter(author=other).update(author=kept)
        Player.objects.filter(member=other).update(member=kept)
        other.measures.update(member=kept)
        other.doubles.update(stands_for=kept)
        other.delete()
    kept.user = account
    kept.save()
