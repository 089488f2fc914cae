"""Rooms that only a club's members may enter."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games import door
from games.models import Room
from games.models.room import CASUAL_CLOCK
from tournaments.models import Club


@transaction.atomic
def open_room(club: Club, host: User) -> Room:
    room = door.open_room(Room(kind_name="club", **CASUAL_CLOCK), host)
    club.rooms.create(room=room)
    return room


def open_rooms(club: Club) -> QuerySet[Room]:
    return door.described(Room.objects.filter(club_room__club=club), "-id")


def show_out(club: Club, user: User) -> None:
    inside = user.memberships.filter(room__club_room__club=club, left_at=None)
    for room_id in inside.values_list("room", flat=True):
        door.leave(room_id, user.pk)
