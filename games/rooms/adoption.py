"""Moves a guest's rooms and games to the account that they sign up for or sign in to."""

from typing import Any

from accounts.models import User
from games.live.broadcast import publish
from games.live.table import locked_table
from games.models import ChatMessage, Member
from games.rooms import membership


def adopt_guest_history(guest: User, account: User, **kwargs: Any) -> None:
    for room_id in guest.memberships.order_by("room_id").values_list("room_id", flat=True):
        with locked_table(room_id) as table:
            as_guest = table.find(guest.pk)
            # One person cannot hold two seats, nor swap one for another in a running game.
            sits_already = table.running and any(
                player.user_id == account.pk for player in table.running.players
            )
            if as_guest and (sits_already or table.find(account.pk)):
                membership.depart(table, as_guest)
                publish(table)
            _merge_members(room_id, guest, account)
    guest.seats.exclude(game__players__user=account).update(user=account)


def _merge_members(room_id: int, guest: User, account: User) -> None:
    """Keeps one row: the one that is in the room now, or else the account's."""
    rows = Member.objects.filter(room_id=room_id, user__in=[guest, account])
    kept, *others = sorted(rows, key=lambda row: (row.left_at is not None, row.user_id == guest.pk))
    for other in others:
        kept.games_played += other.games_played
        kept.losses += other.losses
        ChatMessage.objects.filter(author=other).update(author=kept)
        other.delete()
    kept.user = account
    kept.save(update_fields=["user", "games_played", "losses"])
