"""A room's people, who last from one evening to the next, whatever browser or name they come in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from accounts.queries import FromNow, built_once
from games.models import LineMerge, Member, Player, Regular, Room

# A room in the lobby may see hundreds of strangers.
MOST_LISTED = 100
_MERGES_KEPT = 20


class Person(NamedTuple):
    regular: Regular
    # Their account's first, and then the latest seen.
    members: list[Member]

    @property
    def name(self) -> str:
        return self.members[0].name

    @property
    def present(self) -> Member | None:
        return next((member for member in self.members if member.left_at is None), None)

    @property
    def is_cohost(self) -> bool:
        return any(member.is_cohost for member in self.members)

    @property
    def account(self) -> User | None:
        return None if self.members[0].is_guest else self.members[0].user


def people_of(room: Room) -> list[Person]:
    """Those who belong to it now, the latest seen first."""
    return people_among(room.regulars.filter(has_left=False, is_banned=False))


def people_among(regulars: QuerySet[Regular]) -> list[Person]:
    """Someone whose account is deleted has no name, and is left out."""
    named = regulars.filter(members__name__gt="", members__room=F("room"))
    named = named.annotate(seen_at=Max("members__seen_at"))
    listed = {
        regular.pk: Person(regular, []) for regular in named.order_by("-seen_at")[:MOST_LISTED]
    }
    members = (
        Member.objects.filter(regular__in=listed, room__parent=None)
        .exclude(name="")
        .select_related("user")
    )
    for member in members.order_by("user__is_guest", "-seen_at"):
        listed[member.regular_id or 0].members.append(member)
    return list(listed.values())


def memberships_of(user: User | int) -> QuerySet[Member]:
    """Their row in each open room whose people they are one of, whether or not they are in it."""
    return Member.objects.filter(
        Q(left_at=None) | ~blocked_by_the_owner(),
        user=user,
        regular__has_left=False,
        regular__is_banned=False,
        regular__room=F("room"),
        room__closed_at=None,
    )


@built_once
def any_kept_room_of(user_id: int) -> QuerySet[Member, Any]:
    return memberships_of(user_id).filter(room__is_kept=True).order_by().values("room")[:1]


def blocked_by_the_owner() -> Q:
    """Of a member's row: a kept room's owner blocks that person, in any of their browsers."""
    blocks = Block.objects.filter(
        blocker=OuterRef("room__owner"), blocked__memberships__regular=OuterRef("regular")
    )
    return Q(Exists(blocks), ~Q(user=F("room__owner")), room__is_kept=True)


def barred() -> Q:
    """Of a member's row: that person was removed for a while. See `bar_holds`."""
    rows = Member.objects.filter(regular=OuterRef("regular"), barred_until__gt=FromNow())
    by_staff = rows.exclude(barred_because="")
    own = Q(barred_until__isnull=False, barred_until__gt=FromNow())
    return own | Q(Exists(by_staff)) | Q(Exists(rows), is_cohost=False)


def bar_holds(row: Member, against: Member) -> bool:
    """Both are one person's. Whoever hosts for the evening cannot keep out a co-host."""
    is_barred = row.barred_until is not None and row.barred_until > timezone.now()
    return is_barred and (bool(row.barred_because) or row == against or not against.is_cohost)


def other_rows_of(member: Member | None) -> list[Member]:
    """The same person's, from other browsers."""
    if member is None or member.regular_id is None:
        return []
    rows = Member.objects.filter(room=member.room_id, regular=member.regular_id)
    return list(rows.exclude(pk=member.pk))


def split_off(member: Member) -> None:
    """Under the room's lock. They were someone else, who is not listed until they come again."""
    own = Regular.objects.create(room_id=member.room_id, has_left=not member.is_cohost)
    put_on_line(member, own.pk)


def put_on_line(member: Member, regular_id: int | None) -> None:
    """Only this browser, with the games that it played at either table."""
    member.regular_id = regular_id
    Member.objects.filter(Q(pk=member.pk) | Q(stands_for=member)).update(regular=regular_id)


def have_met_in_a_game(one_id: int | None, other_id: int | None) -> bool:
    """Then these lines are two people's."""
    games = Player.objects.filter(member__regular=one_id or 0).values("game")
    return Player.objects.filter(member__regular=other_id or 0, game__in=games).exists()


def accounts_on(*regular_ids: int | None) -> set[int | None]:
    rows = Member.objects.filter(regular__in=list(filter(None, regular_ids)), user__is_guest=False)
    return set(rows.values_list("user", flat=True))


def enrol(member: Member) -> None:
    """Under the room's lock, as someone comes in."""
    if member.regular_id:
        Regular.objects.filter(pk=member.regular_id, has_left=True).update(has_left=False)
    else:
        member.regular = Regular.objects.create(
            room_id=member.room_id, came_from_lobby=member.room.is_public
        )
        member.save(update_fields=["regular"])


def merge(regular_ids: Iterable[int | None]) -> int | None:
    """Under the room's lock. They become the first, whose id is returned. A ban is not shed."""
    ids = list(dict.fromkeys(filter(None, regular_ids)))
    if len(ids) > 1:
        rows = list(Regular.objects.filter(pk__in=ids))
        Regular.objects.filter(pk=ids[0]).update(
            joined_at=min(row.joined_at for row in rows),
            has_left=all(row.has_left for row in rows),
            came_from_lobby=all(row.came_from_lobby for row in rows),
            is_banned=any(row.is_banned for row in rows),
        )
        Member.objects.filter(regular__in=ids).update(regular=ids[0])
        Member.objects.filter(asks_to_be__in=ids).update(asks_to_be=ids[0])
        Member.objects.filter(asks_to_be=ids[0], regular=ids[0]).update(asks_to_be=None)
        Regular.objects.filter(pk__in=ids[1:]).delete()
    return ids[0] if ids else None


def merge_undoably(kept: Regular, moved: Regular) -> int:
    """For a merge that rests on somebody's word. A kept room's owner can take it back."""
    LineMerge.objects.create(
        room_id=kept.room_id,
        member_ids=list(moved.members.values_list("pk", flat=True)),
        joined_at=moved.joined_at,
        has_left=moved.has_left,
        came_from_lobby=moved.came_from_lobby,
        other_joined_at=kept.joined_at,
        other_came_from_lobby=kept.came_from_lobby,
    )
    rows = LineMerge.objects.filter(room=kept.room_id)
    old = rows.order_by("-pk").values_list("pk", flat=True)[_MERGES_KEPT:]
    rows.filter(pk__in=list(old)).delete()
    merge([kept.pk, moved.pk])
    return kept.pk
