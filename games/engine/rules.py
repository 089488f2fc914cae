"""The options that change which moves are legal.

Each is declared here and nowhere else. Models, forms, summaries, the record and the APIs follow.
"""

from dataclasses import dataclass, fields
from enum import StrEnum

from games.engine.options import Option, Value, declare
from games.engine.wording import gettext_noop

MIN_PLAYERS = 3
MAX_PLAYERS = 8
MAX_DRAWS = 3
STALEMATE_PICKUPS = 100


class Power(StrEnum):
    LAST_TWO = "last_two"
    ALWAYS = "always"
    NEVER = "never"


class TakeCards(StrEnum):
    OFF = "off"
    ASK = "ask"
    FREE = "free"


class FirstDiscard(StrEnum):
    ANY = "any"
    HIGHEST = "highest"


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are those of a record that names no rule."""

    power: Power = declare(
        Power.LAST_TWO,
        label=gettext_noop("Draw when your last card wins"),
        help=gettext_noop("You draw a thrown-away card and lead it, instead of getting away."),
        values={
            Power.LAST_TWO: Value(
                gettext_noop("only the last two players draw when their last card wins"),
                gettext_noop("Only with two players left"),
            ),
            Power.ALWAYS: Value(
                gettext_noop("anyone whose last card wins must draw another"),
                gettext_noop("Always"),
            ),
            Power.NEVER: Value(
                gettext_noop("nobody draws when their last card wins"),
                gettext_noop("Never"),
                format=2,
            ),
        },
    )
    take_cards: TakeCards = declare(
        TakeCards.OFF,
        label=gettext_noop("Take Cards"),
        help=gettext_noop("You take the next player’s whole hand, and they get away."),
        values={
            TakeCards.OFF: Value(
                gettext_noop("nobody may take another player’s hand"),
                gettext_noop("Not allowed"),
            ),
            TakeCards.ASK: Value(
                gettext_noop("the leader may ask for the next player’s hand"),
                gettext_noop("The leader may ask"),
            ),
            TakeCards.FREE: Value(
                gettext_noop("anyone may take the next player’s hand without asking"),
                gettext_noop("Anyone may take"),
            ),
        },
    )
    hide_ace: bool = declare(
        False,
        label=gettext_noop("Hide Ace of Spades"),
        help=gettext_noop("A random player leads first, and nobody has to play the Ace."),
        values={
            False: Value(gettext_noop("the Ace of Spades is led first")),
            True: Value(gettext_noop("a random player leads first and the Ace may stay hidden")),
        },
        goes_with_any_preset=True,
    )
    shoot_out: bool = declare(
        False,
        label=gettext_noop("Shoot-out"),
        help=gettext_noop(
            "With two players left, you lose at once if the other cannot follow the suit "
            "of the card you drew. It has no effect if nobody draws."
        ),
        values={
            False: Value(gettext_noop("there is no shoot-out")),
            True: Value(
                gettext_noop("with two left you lose if the other cannot follow your drawn card"),
                format=2,
            ),
        },
        idle_with=("power", Power.NEVER),
    )
    first_discard: FirstDiscard = declare(
        FirstDiscard.ANY,
        label=gettext_noop("With no spade in the first trick"),
        help=gettext_noop("It has no effect if the Ace of Spades is hidden."),
        values={
            FirstDiscard.ANY: Value(
                gettext_noop("a player with no spade in the first trick plays any card"),
                gettext_noop("Play any card"),
            ),
            FirstDiscard.HIGHEST: Value(
                gettext_noop("a player with no spade in the first trick plays their highest card"),
                gettext_noop("Play your highest card"),
                format=2,
            ),
        },
        idle_with=("hide_ace", True),
    )

    def __post_init__(self) -> None:
        # An option with no effect is off, so that it is not announced and needs no newer format.
        for declared in fields(self):
            if self.is_idle(OPTIONS[declared.name]):
                object.__setattr__(self, declared.name, declared.default)

    def is_idle(self, option: Option) -> bool:
        other = option.idle_with
        return other is not None and getattr(self, other[0]) == other[1]

    def value_of(self, option: Option) -> Value:
        return option.values[getattr(self, option.name)]

    @property
    def format(self) -> int:
        """The oldest record format that can hold these rules."""
        return max(self.value_of(option).format for option in OPTIONS.values())


OPTIONS = {each.name: Option(each.name, **each.metadata) for each in fields(Rules)}
NEWEST_FORMAT = max(value.format for each in OPTIONS.values() for value in each.values.values())

PRESETS = {
    "bhaabi": Rules(Power.LAST_TWO, TakeCards.ASK),
    "classic": Rules(Power.ALWAYS, TakeCards.FREE),
}
# What a room plays unless its host chooses otherwise.
USUAL_RULES = PRESETS["bhaabi"]
