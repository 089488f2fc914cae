"""A room may have a second table, which is a `Room` of its own only for the sake of its games.

Whoever sits there is still a member of the room itself, where their chat, mutes and standing are
kept. Their row at the second table, their double, `stands_for` that one. The room's lock is always
taken before its second table's.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Member, Player, Room

# The second table has these from the room, and cannot change them.
_SHARED = ("chat", "allow_spectators", "accounts_only", "is_locked")


def second_table_of(room: Room) -> Room | None:
    return room.second_tables.filter(closed_at=None).first()


def doubles_in(room: Room) -> QuerySet[Member]:
    return Member.objects.filter(room__parent=room, left_at=None, stands_for__isnull=False)


def is_playing_there(member: Member) -> bool:
    """Whether they were dealt into a game that is running at the second table."""
    seats = Player.objects.filter(member__stands_for=member, game__finished_at=None, leaving=False)
    return member.is_at_second_table and seats.exists()


def name_deputies(everyone: Sequence[Member]) -> None:
    """A table with no host online is in the charge of someone who is, so that it can deal."""
    for member in everyone:
        member.is_deputy = False
    if any(member.is_at_second_table for member in everyone):
        online = [member for member in everyone if member.online and not member.is_bot]
        for second in (False, True):
            there = [member for member in online if member.is_at_second_table == second]
            if there and not any(member.is_in_charge for member in there):
                # A phone's buttons are its owner's.
                carried = {member.shares_with_id for member in there}
                deputy = min(there, key=lambda m: (m.pk in carried, m.only_watching, m.pk))
                deputy.is_deputy = True


def share_settings(room: Room, second: Room) -> None:
    if changed := [name for name in _SHARED if getattr(second, name) != getattr(room, name)]:
        for name in changed:
            setattr(second, name, getattr(room, name))
        second.save(update_fields=changed)


def follow_line(double: Member, own: Member) -> None:
    """A seat that changes hands may change whose games these are."""
    if double.regular_id != own.regular_id:
        double.regular_id = own.regular_id
        double.save(update_fields=["regular"])
