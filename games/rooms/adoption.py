"""Moves a guest's rooms and games to the account that they sign up for or sign in to."""

from typing import Any

from accounts.models import User
from games.live.broadcast import publish
from games.live.redrawing import changing
from games.live.table import locked_table
from games.models import ChatMessage, Member
from games.rooms import membership


def adopt_guest_history(guest: User, account: User, **kwargs: Any) -> None:
    with changing(guest):
        _adopt(guest, account)


def _adopt(guest: User, account: User) -> None:
    for room_id in guest.memberships.order_by("room_id").values_list("room_id", flat=True):
        with locked_table(room_id) as table:
            as_guest, as_account = table.find(guest.pk), table.find(account.pk)
            # One person cannot hold two seats, nor swap one for another in a running game.
            players = table.running.players if table.running else ()
            sits_already = any(player.user_id == account.pk for player in players)
            if as_guest and (spare := as_guest if sits_already else as_account):
                membership.depart(table, spare)
                publish(table)
            _merge_members(room_id, guest, account)
    guest.seats.exclude(game__players__user=account).update(user=account)
    # What is left is in games that the account played too, and will belong to nobody.
    guest.seats.update(name="")
    guest.named_rooms.update(named_by=account)
    guest.uploads.update(uploader=account)


def _merge_members(room_id: int, guest: User, account: User) -> None:
    """Keeps one row: the one that is in the room now, or else the account's."""
    rows = Member.objects.filter(room_id=room_id, user__in=[guest, account])
    kept, *others = sorted(rows, key=lambda row: (row.left_at is not None, row.user_id == guest.pk))
    for other in others:
        kept.games_played += other.games_played
        kept.losses += other.losses
        kept.is_silenced |= other.is_silenced
        if other.barred_because:
            kept.barred_until, kept.barred_because = other.barred_until, other.barred_because
        ChatMessage.objects.filter(author=other).update(author=kept)
        other.delete()
    kept.user = account
    kept.save()
