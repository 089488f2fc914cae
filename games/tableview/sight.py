"""All that a table is drawn from: a seat's view, and plain facts about the seats and the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypedDict

from games.engine import SeatView
from games.tableview.places import place_of


class Drop(StrEnum):
    """Why a player dropped out."""

    TIMEOUT = "timeout"
    LEFT = "left"
    REMOVED = "removed"


class Halt(StrEnum):
    """Why nobody is to move."""

    PAUSED = "paused"
    # Every person's seat has a stand-in.
    DESERTED = "deserted"


class Named(TypedDict):
    """Someone who is spoken of."""

    name: str
    is_bot: bool
    is_you: bool


class Sitter(NamedTuple):
    name: str
    is_bot: bool = False
    offline: bool = False
    leaving: bool = False
    has_stand_in: bool = False
    is_on_the_way: bool = False
    shares_a_phone: bool = False

    def named(self, *, is_you: bool = False) -> Named:
        return {"name": self.name, "is_bot": self.is_bot, "is_you": is_you}


class Manner(NamedTuple):
    """How a table is drawn and spoken of, for one reader."""

    is_anticlockwise: bool = False
    loser_word: str = "bhaabi"
    tochoo_word: str = "tochoo"
    hand_sort: str = "suit"


@dataclass(frozen=True, slots=True)
class Sight:
    view: SeatView
    sitters: tuple[Sitter, ...]
    dealer: int | None
    manner: Manner
    # In a replay the seat whose view this is may have been somebody else's.
    is_own: bool = True
    # By seat, once the game is over, and only where it is known.
    drops: Mapping[int, Drop] = field(default_factory=dict)
    halt: Halt | None = None
    # Of the seat to move.
    is_nudged: bool = False
    # The seat that is drawn at the south, for a view that has none of its own.
    south: int | None = None

    @property
    def me(self) -> int | None:
        """The seat that is spoken of as "you"."""
        return self.view.seat if self.is_own else None

    def place(self, seat: int) -> str:
        view = self.view
        south = self.south if view.seat is None else view.seat
        return place_of(seat, south, view.players, anticlockwise=self.manner.is_anticlockwise)

    def named(self, seat: int) -> Named:
        return self.sitters[seat].named(is_you=seat == self.me)
