"""The whole truth about a game at one moment. Only a `SeatView` of it may be shown."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import SPADES, Card, Cards, rank_of, suit_of
from games.engine.rules import Rules


class Play(NamedTuple):
    seat: int
    card: Card


Trick = tuple[Play, ...]


class Phase(StrEnum):
    """What the seat whose turn it is has to do."""

    PLAY = "play"
    DRAW = "draw"
    LEAD_DRAWN = "lead_drawn"
    ANSWER = "answer"
    OVER = "over"


class Ending(StrEnum):
    LAST_IN = "last_in"
    THIRD_DRAW = "third_draw"
    SHOOT_OUT = "shoot_out"
    SURRENDER = "surrender"
    DROP = "drop"


class FinishedTrick(NamedTuple):
    plays: Trick
    winner: int
    tochoo: bool
    picked_up: bool


class Outcome(NamedTuple):
    bhaabi: int
    order: tuple[int, ...]
    ending: Ending


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    hands: tuple[Cards, ...]
    discards: Cards
    leader: int
    turn: int
    first_trick: bool
    draws: tuple[int, ...]
    phase: Phase = Phase.PLAY
    trick: Trick = ()
    lead_was_drawn: bool = False
    last_trick: FinishedTrick | None = None
    away: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    leader_has_asked: bool = False
    offer_from: int | None = None
    offered_this_trick: tuple[int, ...] = ()
    pickups_in_a_row: int = 0
    outcome: Outcome | None = None

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.hands)) if self.is_in(seat))

    def is_in(self, seat: int) -> bool:
        return 0 <= seat < len(self.hands) and seat not in self.away and seat not in self.dropped

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """The other seats still in, starting at the left of `seat`."""
        size = len(self.hands)
        others = ((seat + step) % size for step in range(1, size))
        return tuple(other for other in others if self.is_in(other))

    @property
    def drawable(self) -> Cards:
        """The thrown-away cards as they were before the trick just played joined them."""
        just_played = cards_in(self.last_trick.plays) if self.last_trick else ()
        return tuple(card for card in self.discards if card not in just_played)


def cards_in(trick: Trick) -> Cards:
    return tuple(play.card for play in trick)


def winning_play(trick: Trick, *, first_trick: bool) -> Play:
    """The highest card of the suit led; in the first trick the highest spade, else the lead."""
    suit = SPADES if first_trick else suit_of(trick[0].card)
    contenders = (play for play in trick if suit_of(play.card) == suit)
    return max(contenders, key=lambda play: rank_of(play.card), default=trick[0])
