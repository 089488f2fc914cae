"""A person's rooms as they stand, in a number of queries that does not grow with them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from games.engine.snapshot import state_from_json
from games.kept.calls.finding import open_calls
from games.kinds import those_that
from games.models import Game, Gathering, Member, Player, Room
from games.rooms.regulars import barred, blocked_by_the_owner

MOST_LISTED = 40
MOST_NAMED = 5


@dataclass
class OwnRoom:
    room: Room
    is_playing: bool
    last_played: datetime | None
    call: Gathering | None = None
    # The others who are online in it.
    here: list[str] = field(default_factory=list)

    @property
    def named(self) -> list[str]:
        return self.here[:MOST_NAMED]

    @property
    def unnamed(self) -> int:
        return len(self.here[MOST_NAMED:])


def listed_for(users: Collection[User]) -> QuerySet[Member]:
    """Their rows in rooms that they are in, and in kept rooms whose doors would let them in."""
    belongs = Q(
        ~blocked_by_the_owner(),
        ~barred(),
        Q(room__accounts_only=False) | Q(user__is_guest=False),
        room__is_kept=True,
        regular__has_left=False,
        regular__is_banned=False,
        regular__room=F("room"),
        seat_went_to=None,
    )
    is_rated = Game.objects.filter(room=OuterRef("room"), awaits_rating=False)
    is_running = Game.objects.filter(room=OuterRef("room"), finished_at=None)
    return (
        Member.objects.filter(Q(left_at=None) | belongs, user__in=users, room__closed_at=None)
        .filter(room__parent=None)
        .exclude(room__kind_name__in=those_that("is_scripted"))
        .exclude(Exists(is_rated), room__kind_name__in=those_that("is_rated"))
        .exclude(~Exists(is_running), room__kind_name__in=those_that("own_page"))
    )


def online_in(room_ids: Collection[int]) -> QuerySet[Member]:
    return Member.objects.filter(
        room__in=room_ids, left_at=None, online=True, bot="", is_remote=False
    )


def rooms_of(user: User) -> list[OwnRoom]:
    """Those with somebody in them first, then those with a call, and then the latest used."""
    games = Game.objects.filter(room=OuterRef("room"))
    played = games.filter(is_aborted=False, finished_at__isnull=False).order_by("-id")
    at_second_table = Game.objects.filter(room__parent=OuterRef("room"), finished_at=None)
    rows = listed_for([user]).annotate(
        is_playing=Exists(games.filter(finished_at=None)) | Exists(at_second_table),
        last_played=Subquery(played.values("finished_at")[:1]),
    )
    latest = rows.select_related("room").order_by("room__is_asleep", "-room__used_at")
    rooms = {
        row.room_id: OwnRoom(row.room, row.is_playing, row.last_played)
        for row in latest[:MOST_LISTED]
    }
    for room_id, name in online_in(list(rooms)).exclude(user=user).values_list("room", "name"):
        rooms[room_id].here.append(name)
    for room_id, call in open_calls(rooms).items():
        rooms[room_id].call = call
    return sorted(rooms.values(), key=lambda own: (not own.here, not own.call))


def game_to_return_to(user: User, rooms: list[OwnRoom]) -> OwnRoom | None:
    """One in which they still hold cards. A game that keeps others waiting comes first."""
    playing = [own for own in rooms if own.is_playing]
    ids = [own.room.pk for own in playing]
    seats = Player.objects.filter(
        Q(game__room__in=ids) | Q(game__room__parent__in=ids),
        game__finished_at=None,
        member__user=user,
        leaving=False,
    )
    home = Coalesce("game__room__parent", "game__room")
    holding = {
        room_id
        for room_id, seat, snapshot in seats.values_list(home, "seat", "game__snapshot")
        if state_from_json(snapshot).is_in(seat)
    }
    return next((own for own in playing if own.room.pk in holding), None)
