"""Practice against bots for someone in the queue. It counts for nothing, and ends at their deal."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from games.bots import DEFAULT_BOT
from games.engine import TakeCards
from games.kinds import those_that
from games.live.changes import NoChangeError, changing_table
from games.live.results import abort_game
from games.live.table import ChangingTable
from games.models import Member, Room
from games.models.room import CASUAL_CLOCK
from games.ratings.matching import TABLE_SIZE
from games.rooms import hosting, membership, opening

WARM_UP = gettext_noop("Practice while you wait")


def begin(user: User) -> Room:
    """Under the queue's lock. A game that they had begun is carried on."""
    if seat := _seats_of([user.pk]).select_related("room").first():
        with changing_table(seat.room_id) as table:
            if table.running or not seat.is_host:
                raise NoChangeError
            _deal(table)
        return seat.room
    room = Room(
        kind_name="warm_up",
        name=WARM_UP,
        has_default_name=True,
        seats=TABLE_SIZE,
        take_cards=TakeCards.OFF,
        **CASUAL_CLOCK,
    )
    with opening.new_table(room) as table:
        membership.add_person(table, user)
        _deal(table)
    return room


def end_for(user_ids: Collection[int]) -> None:
    """Under the queue's lock. A friend who was asked in plays on."""
    for room_id, user_id in _seats_of(user_ids).values_list("room", "user"):
        with changing_table(room_id) as table:
            if (member := table.find(user_id)) is None:
                raise NoChangeError
            if table.people == [member]:
                abort_game(table)
            membership.depart(table, member)


def _seats_of(user_ids: Collection[int]) -> QuerySet[Member]:
    return Member.objects.filter(
        user__in=user_ids,
        left_at=None,
        room__closed_at=None,
        room__kind_name__in=those_that("is_for_the_queue"),
    )


def _deal(table: ChangingTable) -> None:
    while len(table.lineup) < table.room.seats:
        membership.add_bot(table, DEFAULT_BOT)
    hosting.deal_next_game(table)
