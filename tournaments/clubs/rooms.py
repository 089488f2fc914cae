"""Rooms that only a club's members may enter."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.models import Room
from games.rooms import lobby, membership, opening
from tournaments.models import Club
from tournaments.models.club import BELONGING


@transaction.atomic
def open_room(club: Club, host: User) -> Room:
    room = opening.open_room(Room(), host)
    club.rooms.create(room=room)
    return room


def open_rooms(club: Club) -> QuerySet[Room]:
    return lobby.described(Room.objects.filter(club_room__club=club), "-id")


def admit_members_only(room: Room, user: User | None, **kwargs: Any) -> None:
    club = Club.objects.filter(rooms__room=room).first()
    if club and club.role_of(user) not in BELONGING:
        raise RefusedError(_("This room is for the members of %(club)s.") % {"club": club.name})


def show_out(club: Club, user: User) -> None:
    inside = user.memberships.filter(room__club_room__club=club, left_at=None)
    for room_id in inside.values_list("room", flat=True):
        membership.leave(room_id, user.pk)
