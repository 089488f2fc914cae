"""Rooms that one button opens for one person and some bots. A new one replaces the last."""

from enum import Enum, auto

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.kinds import those_that
from games.live.changes import NoChangeError, changing_table
from games.live.table import LiveTable, read_table
from games.models import Cause, Member, Room
from games.rooms import membership


class Solo(Enum):
    BOTS = auto()
    PLAYING_ON = auto()
    LESSON = auto()


def unfinished(user: User, kind: Solo) -> LiveTable | None:
    """The latest table of this kind at which they have a game to lose."""
    return next((table for table in _tables(user, kind) if _has_a_stake(table, user)), None)


def close_earlier(user: User, kind: Solo, given_up: str) -> None:
    """Leave all but the latest. Of games in progress, only that with the key `given_up` ends."""
    for earlier in _tables(user, kind)[1:]:
        with changing_table(earlier.room.pk) as table:
            # A friend may have come in since it was read.
            if not _rooms(user).filter(pk=table.room.pk).exists():
                raise NoChangeError
            if not _has_a_stake(table, user) or (table.deal and table.deal.game.key == given_up):
                membership.depart(table, table.member(user.pk))


def _rooms(user: User) -> QuerySet[Room]:
    """A room that has been named, listed or shared is no longer one of these."""
    company = Member.objects.filter(room=OuterRef("pk"), bot="").exclude(user=user)
    return Room.objects.filter(
        ~Exists(company),
        pk__in=user.memberships.filter(left_at=None).values("room"),
        named_by=None,
        name_is_fixed=False,
        is_public=False,
        kind_name__in=those_that("is_replaced_by_the_next"),
    )


def _tables(user: User, kind: Solo) -> list[LiveTable]:
    tables = map(read_table, _rooms(user).order_by("-id").values_list("pk", flat=True))
    return [table for table in tables if _kind_of(table) is kind]


def _kind_of(table: LiveTable) -> Solo | None:
    if table.deal is None:
        return None
    if table.room.kind.is_scripted:
        return Solo.LESSON
    return Solo.PLAYING_ON if table.deal.game.is_practice else Solo.BOTS


def _has_a_stake(table: LiveTable, user: User) -> bool:
    deal, member = table.running, table.find(user.pk)
    if not (deal and member and deal.still_plays(member)):
        return False
    # A lesson is always dealt the same, so there is nothing to lose before one's first move.
    movers = deal.game.moves.filter(cause=Cause.CHOICE).values_list("seat", flat=True)
    return not table.room.kind.is_scripted or deal.seat_of(member) in movers
