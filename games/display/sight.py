"""One person's sight of a game: a seat's view, with names and their own choice of words."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from accounts.preferences import HandSort, Words
from games.engine import SeatView

# Clockwise from the viewer, who sits south.
COMPASS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")
PLACES = {
    3: ("s", "nw", "ne"),
    4: ("s", "w", "n", "e"),
    5: ("s", "w", "nw", "ne", "e"),
    6: ("s", "sw", "nw", "n", "ne", "se"),
    7: ("s", "sw", "w", "nw", "ne", "e", "se"),
    8: COMPASS,
}


class Drop(Enum):
    """Why a player dropped out."""

    TIMEOUT = auto()
    LEFT = auto()
    REMOVED = auto()


class Sitter(NamedTuple):
    name: str
    is_bot: bool = False
    offline: bool = False
    leaving: bool = False

    @property
    def label(self) -> str:
        """The name as it goes into a sentence."""
        name = isolated(self.name)
        return _("%(name)s (bot)") % {"name": name} if self.is_bot else name


@dataclass(frozen=True, slots=True)
class Sight:
    view: SeatView
    sitters: tuple[Sitter, ...]
    dealer: int | None
    words: Words
    sort: str = HandSort.SUIT
    # In a replay the seat whose view this is may have been somebody else's.
    is_own: bool = True
    # By seat, once the game is over, and only where it is known.
    drops: Mapping[int, Drop] = field(default_factory=dict)

    @property
    def me(self) -> int | None:
        """The seat that is spoken of as "you"."""
        return self.view.seat if self.is_own else None

    def place(self, seat: int) -> str:
        return PLACES[self.view.players][(seat - (self.view.seat or 0)) % self.view.players]

    def name(self, seat: int) -> str:
        return self.sitters[seat].label

    def name_or_you(self, seat: int) -> str:
        return _("You") if seat == self.me else self.name(seat)


def isolated(text: str) -> str:
    """Keeps text that runs the other way from reordering the sentence around it."""
    runs_leftwards = not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in text
    )
    return f"\u2068{text}\u2069" if runs_leftwards or get_language_bidi() else text
