"""Rooms that only a club's members may enter."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.models import Room
from games.rooms import lobby, membership, opening
from tournaments.models import Club
from tournaments.models.club import BELONGING


@transaction.atomic
def open_room(club: Club, host: User) -> Room:
    room = opening.open_room(Room(is_unlisted=True), host)
    club.rooms.create(room=room)
    return room


def open_rooms(club: Club) -> QuerySet[Room]:
    return lobby.described(Room.objects.filter(club_room__club=club), "-id")


def admit_members_only(room: Room, user: User | None, **kwargs: Any) -> None:
    club = Club.objects.filter(rooms__room=room).first()
    if club is None and room.is_members_room:
        raise RefusedError(_("This room’s club has been deleted, so nobody else can come in."))
    if club and club.role_of(user) not in BELONGING:
        if club.is_unlisted:
            raise RefusedError(_("This room is for the members of a club."))
        raise RefusedError(_("This room is for the members of %(club)s.") % {"club": club.name})


def outside_the_club_until(room: Room, user: User, **kwargs: Any) -> datetime | None:
    if not room.is_members_room:
        return None
    own = user.club_roles.filter(club__rooms__room=room, role__in=BELONGING).first()
    return own.since if own else timezone.now()


def show_out(club: Club, user: User) -> None:
    inside = user.memberships.filter(room__club_room__club=club, left_at=None)
    for room_id in inside.values_list("room", flat=True):
        membership.leave(room_id, user.pk)
