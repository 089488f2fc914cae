"""Tonight's tally, by person and over both of a room's tables. It is worked out from the games."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.queries import built_once
from games.display.scene import PersonKey, TallyLine, person_key, person_of, sitter_of
from games.models import Game, Member, Player, Room
from games.tableview.sight import Sitter

# A public room may see hundreds of people come and go.
MOST_FORMER_PLAYERS = 16
LOST = Q(is_bhaabi=True) | Q(dropped=True)


class _Share(NamedTuple):
    """What one member's row has played."""

    member_id: int
    regular_id: int | None
    name: str
    bot: str
    is_remote: bool
    left_at: datetime | None
    # Who came and went before the room last opened up is not for newcomers.
    opened_at: datetime
    is_in_the_room: bool
    games: int
    losses: int
    latest_game_id: int


def games_of(room: Room) -> QuerySet[Game]:
    """Those with a result, at the room's own table or at a second one."""
    return _games_at(room.parent_id or room.pk)


def _games_at(home_id: int) -> QuerySet[Game]:
    tables = Room.objects.filter(Q(pk=home_id) | Q(parent=home_id))
    return Game.objects.filter(room__in=tables, finished_at__isnull=False, is_aborted=False)


def games_of_tonight(room: Room) -> QuerySet[Game]:
    return _tonight_at(room.parent_id or room.pk)


def _tonight_at(home_id: int) -> QuerySet[Game]:
    home = Room.objects.filter(pk=home_id)
    return _games_at(home_id).filter(finished_at__gte=Subquery(home.values("evening_began_at")))


def tally_of(
    room: Room, members: Sequence[Member], just_played: Collection[int]
) -> list[TallyLine]:
    """In one query: those at this table, those at the other, and the latest to leave."""
    shares: dict[PersonKey, list[_Share]] = defaultdict(list)
    for share in map(_Share._make, _shares(room.parent_id or room.pk)):
        shares[person_key(share.regular_id, share.member_id)].append(share)
    here = {person_of(member): member for member in members}
    lines = [
        _line(shares.pop(person), sitter_of(member))
        for person, member in here.items()
        if person in shares
    ]
    gone = []
    for own in shares.values():
        latest = max(own, key=lambda share: share.latest_game_id)
        sitter = Sitter(latest.name, bool(latest.bot) or latest.is_remote)
        left_at = max(share.left_at or latest.opened_at for share in own)
        if not latest.name:
            continue
        if latest.is_in_the_room or latest.left_at is None:
            lines.append(_line(own, sitter))
        elif left_at >= latest.opened_at or latest.member_id in just_played:
            gone.append((left_at, _line(own, sitter, has_left=True)))
    gone.sort(key=lambda each: each[0], reverse=True)
    return lines + [line for _left_at, line in gone[:MOST_FORMER_PLAYERS]]


def _line(shares: list[_Share], sitter: Sitter, *, has_left: bool = False) -> TallyLine:
    losses, games = sum(each.losses for each in shares), sum(each.games for each in shares)
    person = person_key(shares[0].regular_id, shares[0].member_id)
    return TallyLine(person, sitter, losses, games, has_left)


@built_once
def _shares(home_id: int) -> QuerySet[Player, Any]:
    in_the_room = Member.objects.filter(regular=OuterRef("member__regular"), left_at=None)
    own = ("pk", "regular", "name", "bot", "is_remote", "left_at")
    opened = ("parent__widened_at", "widened_at", "created_at")
    return (
        Player.objects.filter(game__in=_tonight_at(home_id), member__isnull=False)
        .values_list(
            *(f"member__{field}" for field in own),
            Coalesce(*(f"member__room__{field}" for field in opened)),
            Exists(in_the_room),
        )
        .annotate(games=Count("pk"), losses=Count("pk", filter=LOST), latest=Max("game"))
        .order_by("member__pk")
    )
