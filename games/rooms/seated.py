"""Opening many rooms at once, each with its players' chairs kept, as an event's round does."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from accounts.models import User
from games.live.table import LiveTable
from games.models import Member, Room
from games.rooms import codes, membership


class Expected(NamedTuple):
    """A person, who is offline until they come, or else one of the site's bots."""

    name: str
    user: User | None = None
    bot: str = ""


@transaction.atomic
def open_seated_rooms(plans: Sequence[tuple[Room, Sequence[Expected]]]) -> list[list[Member]]:
    """Returns each room's members. Nobody knows of these rooms yet, so none is locked or told."""
    for (room, _players), code in zip(plans, codes.new_codes(len(plans)), strict=True):
        assert room.kind.is_seated_by_keeper
        room.code, room.version = code, 1
    Room.objects.bulk_create(room for room, _players in plans)
    seated = [_members_of(room, players) for room, players in plans]
    Member.objects.bulk_create(member for members in seated for member in members)
    for policy in {member.bot for members in seated for member in members if member.bot}:
        membership.get_ready_for(policy)
    return seated


def _members_of(room: Room, players: Sequence[Expected]) -> list[Member]:
    table = LiveTable(room, [], None)
    for position, (name, user, bot) in enumerate(players, 1):
        member = Member(room=room, user=user, bot=bot, position=position, online=user is None)
        member.name = membership.distinct_name(table, name)
        # A page in another language would have to change the room before it could be drawn.
        member.language = (user and user.language) or settings.LANGUAGE_CODE
        table.members.append(member)
    return table.members
