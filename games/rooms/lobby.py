"""Lists of rooms for the home page."""

from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Value

from accounts.models import User
from accounts.queries import built_once
from games.kinds import those_that
from games.models import Game, Member, Room, TableRules
from games.news.subjects import version_of

MAX_LISTED = 50
_OF_THE_ROOM = (*Room.NAMING_FIELDS, "seats", *(field.name for field in TableRules._meta.fields))
_COUNTED = ("people", "bots", "in_progress")

# A room as the values that its line in a list is drawn from.
Line = tuple[Any, ...]


class Listing(NamedTuple):
    version: str
    lines: list[Line]


def public_rooms(reader: User | None = None) -> QuerySet[Room]:
    """Those with somebody online in them, the ones waiting for players first."""
    rooms = _attended().exclude(_is_hidden_from(reader.pk)) if reader else _attended()
    return described(rooms, "in_progress", "-id")


def listing_for(reader: User | None) -> Listing:
    """Its version is everyone's, whichever rooms are kept from this reader."""
    rows = _lines_for(reader.pk if reader else None)
    version = version_of(*(row[1:] for row in rows))
    return Listing(version, [row[1:] for row in rows if not row[0]])


def room_from(line: Line) -> Room:
    room = Room()
    vars(room).update(zip((*_OF_THE_ROOM, *_COUNTED), line, strict=True))
    return room


@built_once
def _lines_for(reader_id: int | None) -> QuerySet[Any, Line]:
    is_hidden = Value(False) if reader_id is None else _is_hidden_from(reader_id)
    rooms: QuerySet[Any] = described(
        _attended().annotate(is_hidden=is_hidden), "in_progress", "-id"
    )
    return rooms.values_list("is_hidden", *_OF_THE_ROOM, *_COUNTED)


def _attended() -> QuerySet[Room]:
    attended = Member.objects.filter(
        room=OuterRef("pk"), left_at=None, bot="", is_remote=False, online=True
    )
    return Room.objects.awake().filter(Exists(attended), is_public=True, is_locked=False)


def _is_hidden_from(reader_id: int) -> Exists:
    blocked = Q(user__blocks__blocked=reader_id) | Q(user__blocked_by__blocker=reader_id)
    at_the_door = Q(is_host=True) | Q(room__is_kept=True, user=F("room__owner"))
    return Exists(Member.objects.filter(blocked, at_the_door, room=OuterRef("pk")))


def rooms_of(user: User) -> QuerySet[Room]:
    present = user.memberships.filter(left_at=None, room__parent=None).values("room")
    rooms = Room.objects.filter(pk__in=present).exclude(kind_name__in=those_that("is_scripted"))
    rated = those_that("is_rated")
    return described(rooms.exclude(kind_name__in=rated, games__awaits_rating=False), "-id")


def described(rooms: QuerySet[Room], *order: str) -> QuerySet[Room]:
    seated = Q(members__left_at=None, members__only_watching=False)
    is_person = Q(members__bot="", members__is_remote=False)
    counted = rooms.filter(closed_at=None).annotate(
        people=Count("members", filter=seated & is_person),
        bots=Count("members", filter=seated & ~is_person),
        in_progress=Exists(Game.objects.filter(room=OuterRef("pk"), finished_at=None)),
    )
    return counted.order_by(*order)[:MAX_LISTED]
