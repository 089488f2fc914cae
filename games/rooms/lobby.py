"""Lists of rooms for the home page."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.kinds import those_that
from games.models import Game, Member, Room

MAX_LISTED = 50


def public_rooms(reader: User | None = None) -> QuerySet[Room]:
    """Those with somebody online in them, the ones waiting for players first."""
    attended = Member.objects.filter(
        room=OuterRef("pk"), left_at=None, bot="", is_remote=False, online=True
    )
    rooms = Room.objects.awake().filter(Exists(attended), is_public=True, is_locked=False)
    if reader:
        blocked = Q(user__blocks__blocked=reader) | Q(user__blocked_by__blocker=reader)
        at_the_door = Q(is_host=True) | Q(room__is_kept=True, user=F("room__owner"))
        rooms = rooms.exclude(
            Exists(Member.objects.filter(blocked, at_the_door, room=OuterRef("pk")))
        )
    return described(rooms, "in_progress", "-id")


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
