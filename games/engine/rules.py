"""The options that change which moves are legal."""

from dataclasses import dataclass
from enum import StrEnum

MIN_PLAYERS = 3
MAX_PLAYERS = 8
MAX_DRAWS = 3
STALEMATE_PICKUPS = 100


class Power(StrEnum):
    LAST_TWO = "last_two"
    ALWAYS = "always"


class TakeCards(StrEnum):
    OFF = "off"
    ASK = "ask"
    FREE = "free"


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are those of a record that names no rule."""

    power: Power = Power.LAST_TWO
    take_cards: TakeCards = TakeCards.OFF
    hide_ace: bool = False


PRESETS = {
    "bhaabi": Rules(Power.LAST_TWO, TakeCards.ASK),
    "classic": Rules(Power.ALWAYS, TakeCards.FREE),
}
