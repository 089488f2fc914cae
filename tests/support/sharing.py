"""Results to share, for `Site.call`."""

from games.models import Player, Room
from tests.support.tables import Party


def finish(code, names=()):
    """End the room's game, with these names in its last seats."""
    room = Room.objects.get(code=code)
    for member, name in zip(room.members.reverse(), names, strict=False):
        room.members.filter(pk=member.pk).update(name=name)
        Player.objects.filter(member=member).update(name=name)
    Party.in_room(room).finish()
