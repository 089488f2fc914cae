"""A person's rooms as they stand, in a number of queries that does not grow with them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.queries import built_once
from games.engine.snapshot import state_from_json
from games.kept.calls.finding import open_calls
from games.kinds import those_that
from games.models import Game, Gathering, Member, Player, Room
from games.news.subjects import version_of
from games.rooms.regulars import barred, blocked_by_the_owner

MOST_LISTED = 40
MOST_NAMED = 5


@dataclass
class OwnRoom:
    room: Room
    is_playing: bool
    last_played: datetime | None
    # The game at its own table, if one is going on.
    game_id: int | None
    call: Gathering | None = None
    # The others who are online in it.
    here: list[str] = field(default_factory=list)

    @property
    def named(self) -> list[str]:
        return self.here[:MOST_NAMED]

    @property
    def unnamed(self) -> int:
        return len(self.here[MOST_NAMED:])


def _listed_for(users: Collection[int]) -> QuerySet[Any]:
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
        .annotate(game_id=Subquery(is_running.values("pk")[:1]))
        .order_by("room__is_asleep", "-room__used_at", "room")
    )


@built_once
def _rows_of(user_ids: Collection[int]) -> QuerySet[Any]:
    played = Game.objects.filter(room=OuterRef("room"), is_aborted=False, finished_at__isnull=False)
    at_second_table = Game.objects.filter(room__parent=OuterRef("room"), finished_at=None)
    rows: QuerySet[Any] = _listed_for(user_ids).annotate(
        has_second_game=Exists(at_second_table),
        last_played=Subquery(played.order_by("-id").values("finished_at")[:1]),
    )
    named = (f"room__{name}" for name in Room.NAMING_FIELDS)
    return rows.select_related("room").only("room", *named)[:MOST_LISTED]


@built_once
def _facts_of(user_ids: Collection[int]) -> QuerySet[Any, Any]:
    return _listed_for(user_ids).values_list("user", "room", "room__name", "game_id")


@built_once
def _online_in(room_ids: Collection[int]) -> QuerySet[Member, Any]:
    people = Member.objects.filter(room__in=room_ids, left_at=None, bot="", is_remote=False)
    return people.filter(online=True).values_list("room", "user", "name")


@built_once
def _seats_in(user_id: int, room_ids: Collection[int]) -> QuerySet[Player, Any]:
    tables = Room.objects.filter(Q(pk__in=room_ids) | Q(parent__in=room_ids))
    running = Game.objects.filter(room__in=tables, finished_at=None)
    seats = Player.objects.filter(game__in=running, member__user=user_id, leaving=False)
    return seats.values_list(Coalesce("game__room__parent", "game__room"), "seat", "game__snapshot")


def rooms_of(user: User) -> list[OwnRoom]:
    """Those with somebody in them first, then those with a call, and then the latest used."""
    rooms = {
        row.room_id: OwnRoom(
            row.room, bool(row.game_id) or row.has_second_game, row.last_played, row.game_id
        )
        for row in _rows_of([user.pk])
    }
    for room_id, user_id, name in _online_in(rooms):
        if user_id != user.pk:
            rooms[room_id].here.append(name)
    for room_id, call in open_calls(rooms).items():
        rooms[room_id].call = call
    return sorted(rooms.values(), key=lambda own: (not own.here, not own.call))


def version_shown(rooms: list[OwnRoom]) -> str:
    """The same as `versions_for` gives, until they change."""
    return _version([(o.room.pk, o.room.name, o.game_id, o.here, o.call) for o in rooms])


def versions_for(user_ids: Collection[int]) -> dict[int, str]:
    rows = _facts_of(user_ids)
    room_ids = {room_id for _user_id, room_id, *_facts in rows}
    calls, online = open_calls(room_ids), defaultdict(list)
    for room_id, user_id, name in _online_in(room_ids):
        online[room_id].append((user_id, name))
    shown: dict[int, list[Any]] = {user_id: [] for user_id in user_ids}
    for user_id, room_id, name, game_id in rows:
        here = [other for other_id, other in online[room_id] if other_id != user_id]
        shown[user_id].append((room_id, name, game_id, here, calls.get(room_id)))
    return {user_id: _version(rooms[:MOST_LISTED]) for user_id, rooms in shown.items()}


def _version(rooms: list[tuple[int, str, int | None, list[str], Gathering | None]]) -> str:
    facts = {
        room_id: (name, game_id, sorted(here), call and (call.pk, call.has_begun))
        for room_id, name, game_id, here, call in rooms
    }
    return version_of(sorted(facts.items()))


def game_to_return_to(user: User, rooms: list[OwnRoom]) -> OwnRoom | None:
    """One in which they still hold cards. A game that keeps others waiting comes first."""
    playing = [own for own in rooms if own.is_playing]
    holding = {
        room_id
        for room_id, seat, snapshot in _seats_in(user.pk, [own.room.pk for own in playing])
        if state_from_json(snapshot).is_in(seat)
    }
    return next((own for own in playing if own.room.pk in holding), None)
