"""Everything that one member of a room may be shown."""

from dataclasses import dataclass

from games.display.ratings import Standing
from games.models import Member, Room
from games.tableview.delays import NO_DELAYS, Delays
from games.tableview.sight import Named, Sight, Sitter


@dataclass(frozen=True, slots=True)
class Scene:
    """`sight` is None before the first deal, and for someone who may not watch this game."""

    room: Room
    me: Member
    members: list[Member]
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
    is_paused_by_staff: bool = False
    delays: Delays = NO_DELAYS
    # The reader has a seat in the game, and has yet to be shown it.
    is_on_the_way: bool = False
    may_have_hints: bool = False
    # In a lesson: the learner has done what it teaches.
    met_the_point: bool = False
    # The latest game has no result.
    was_stopped: bool = False
    # If it was called off: who never reached it.
    no_shows: tuple[Named, ...] = ()
    # Between games: those who have played here and left.
    former_players: tuple[Member, ...] = ()
    # Those who have left, and whose messages the reader still hides.
    muted_leavers: tuple[Member, ...] = ()
    # Why the reader may not chat here, if they may not.
    silencing: str = ""
    # The game is over, and the next will not seat the same players in the same places.
    shows_next_deal: bool = False


def sitter_of(member: Member) -> Sitter:
    return Sitter(member.name, member.is_bot, not member.online)
