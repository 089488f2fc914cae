"""Everything that one member of a room may be shown."""

from dataclasses import dataclass
from typing import NamedTuple

from games.display.gatherings import Call
from games.display.ratings import Standing
from games.models import DailyHand, Member, Room
from games.tableview.delays import NO_DELAYS, Delays
from games.tableview.sight import Named, Sight, Sitter

# The id of a `Regular`. A bot has none, and goes by that of its `Member`.
PersonKey = tuple[bool, int]


def person_key(regular_id: int | None, member_id: int) -> PersonKey:
    return regular_id is None, regular_id or member_id


def person_of(member: Member) -> PersonKey:
    return person_key(member.regular_id, member.pk)


class TallyLine(NamedTuple):
    person: PersonKey
    sitter: Sitter
    losses: int
    games: int
    has_left: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """`sight` is None before the first deal, and for someone who may not watch this game."""

    room: Room
    me: Member
    # Those at this table, and those of the whole room, which may have two.
    members: list[Member]
    everyone: list[Member]
    # The next to get a seat comes first.
    waiting: list[Member]
    muted_ids: list[int]
    # Who would be dealt in now, and who was dealt into the game that is running.
    lineup: list[Member]
    playing_ids: frozenset[int]
    in_progress: bool
    sight: Sight | None
    take_queued: bool
    may_skip: bool
    # The finished game's replay, and in a ranked room each seat's rating once it is settled.
    replay_url: str
    standings: tuple[Standing, ...]
    # Cards of the finished game that `steady` played for a bot that was late.
    fallbacks: int = 0
    is_paused_by_staff: bool = False
    delays: Delays = NO_DELAYS
    # The reader has a seat in the game, and has yet to be shown it.
    is_on_the_way: bool = False
    # The reader shares a phone, and one of the two is still in the game.
    phone_has_cards: bool = False
    may_have_hints: bool = False
    # In a lesson: the learner has done what it teaches.
    met_the_point: bool = False
    # The daily hand that has just been played here.
    daily_hand: DailyHand | None = None
    # The latest game has no result.
    was_stopped: bool = False
    # If it was called off: who never reached it.
    no_shows: tuple[Named, ...] = ()
    # None after a move in the middle of a game, which cannot have changed it.
    tally: tuple[TallyLine, ...] | None = ()
    # The room's calls to the table. None after a move, which cannot have changed them.
    calls: tuple[Call, ...] | None = None
    # The reader's row in the room itself, which at a second table is not `me`.
    home_row: Member | None = None
    # Those who have left, and whose messages the reader still hides.
    muted_leavers: tuple[Member, ...] = ()
    # Why the reader may not chat here, if they may not.
    silencing: str = ""
    # The game is over, and the next will not seat the same players in the same places.
    shows_next_deal: bool = False
    # At an event's closed table: "finished" or "cancelled", once the event is.
    event_ending: str = ""

    def row_of(self, member: Member) -> Member:
        """Their row in the room itself, if this is its second table."""
        return next((row for row in self.everyone if row.pk == member.stands_for_id), member)

    @property
    def table_number(self) -> int:
        """0 in a room that has only one."""
        return 2 if self.room.parent_id else int(len(self.everyone) > len(self.members))

    @property
    def at_the_other_table(self) -> list[Member]:
        is_second = self.room.parent_id is not None
        return [m for m in self.everyone if m.is_at_second_table != is_second and not m.is_bot]


def sitter_of(member: Member) -> Sitter:
    return Sitter(member.name, member.is_bot, not member.online)


def partners_among(members: list[Member]) -> dict[int | None, Member]:
    """Whom each of those who share a phone shares it with, by their id."""
    partners: dict[int | None, Member] = {}
    for owner in (member for member in members if member.shares_with_id):
        for guest in (member for member in members if member.pk == owner.shares_with_id):
            partners |= {owner.pk: guest, guest.pk: owner}
    return partners
