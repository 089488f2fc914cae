"""A reason is data. Each `Why` makes one claim, which holds provided that nobody drops out."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.engine import Card


class Why(StrEnum):
    """The hand is that of the player to move, and the suit is that of `card`."""

    # For `card`.
    ONLY_CARD = auto()  # No other may be played.
    GETS_AWAY = auto()  # With two left, the hand can get away within `count` tricks, by force.
    NO_WAY_OUT = auto()  # After any card, `seat` can get away within `count` tricks, by force.
    SHOOTS_OUT = auto()  # It meets the drawn card of `seat` with a tochoo, and so `seat` loses.
    FIRST_TRICK = auto()  # It goes to the first trick, which nobody picks up.
    DUCKS_A_VOID = auto()  # It stays under `other`, and `seat`, still to play, lacks the suit.
    DUCKS = auto()  # It stays under `other`, which is highest.
    HIGHEST_DUCK = auto()  # And no higher card of the hand does.
    LEAVES_STRANDED = auto()  # `seat` leads next, and holds no suit that the hand then does.
    LAST_TO_PLAY = auto()  # It wins a trick that is thrown away.
    MUST_BE_BEATEN = auto()  # `seat` gets to play, and holds only higher cards of the suit.
    ALL_FOLLOW = auto()  # Everyone still to play holds the suit.
    MUST_FOLLOW = auto()  # The same, where that is only `seat`.
    DRAWS_OUT = auto()  # `other` is the only card of the suit that `seat`, who plays next, holds.
    MAKES_AN_EXIT = auto()  # Once `seat` picks it up, all theirs of the suit beat `other`.
    KEEPS_AN_EXIT = auto()  # The hand keeps `other`, which all of that suit with `seat` beat.
    LAST_OF_SUIT = auto()  # The hand has no other of the suit.
    SHEDS_A_RISK = auto()  # It is got rid of, and `seat` lacks the suit.
    SHEDS_THE_TOP = auto()  # It is got rid of, and no other hand has a higher one of the suit.
    SHEDS_THE_HIGHEST = auto()  # It is a tochoo that `seat` picks up, and no card held is higher.
    SHEDS_ITS_BEST = auto()  # The same, but only of its own suit.
    CANNOT_DUCK = auto()  # It is the highest playable card, and they all beat `other`.
    AVOIDS_A_VOID = auto()  # `seat` lacks the suit of `other`. Nobody is known to lack this one.
    CANNOT_ESCAPE = auto()  # Any card would be picked up, at the latest when `seat` plays.
    FETCHES_A_CARD = auto()  # `seat` plays next and lacks the suit. The hand picks up, and leads.
    LOWEST_OUT = auto()  # Other hands hold `count` of the suit, and all are higher.
    NO_VOID_SHOWN = auto()  # Nobody still to play is known to lack it. Others hold `count`.
    BEATEN_BY = auto()  # Of the suit in other hands, `count` are higher and `against` lower.

    # For taking the hand of `seat`.
    TAKES_A_VOID = auto()  # They lack the suit of `card`, which the hand holds.
    TAKES_A_LOW_CARD = auto()  # They hold `card`, lower than any of the suit in the hand.
    TAKES_FEW = auto()  # They hold `count` cards.

    # Against `card`.
    LETS_AWAY = auto()  # `seat` can play `other` next, and get away within `count` tricks.
    LED_BACK = auto()  # The same, where `other` is this very card, which `seat` has picked up.
    KEEPS_THE_LEAD = auto()  # The hand leads next, and `seat` can get away within `count` tricks.
    SUIT_IS_GONE = auto()  # No other hand has the suit, so it is picked up.
    SURE_PICKUP = auto()  # `seat` lacks the suit, and it is picked up.
    VOID_BEHIND = auto()  # `seat`, still to play, lacks the suit, and it would be highest so far.
    TOO_FEW_OUT = auto()  # Others hold `count` of the suit, and `against`, more, are still to play.
    CAN_BE_DUCKED = auto()  # `seat`, the only one still to play, holds `other`, which is lower.
    GIVES_AN_EXIT = auto()  # `seat` picks it up, and all of the suit left in the hand beat it.
    SPENDS_AN_EXIT = auto()  # It is the last card of the hand that `seat` would have to beat.

    # For `card` rather than `other`: `count` is about the one, and `against` the other.
    EASIER_TO_BEAT = auto()  # Higher cards of its suit in other hands: it has more.
    HARDER_TO_LOSE = auto()  # The same: it has fewer.
    SAFER_SUIT = auto()  # Cards of its suit in other hands: it has more.
    SHORTER_SUIT = auto()  # Cards of its suit in the hand: it has fewer.
    FREE_TO_SHED = auto()  # `other` is a lower card of the suit, and neither can come back.
    KEEPS_THE_LOWER = auto()  # `other` is a lower card.
    KEEPS_THE_STRONGER = auto()  # As `EASIER_TO_BEAT`, where `other` is not at risk.


@dataclass(frozen=True, slots=True)
class Reason:
    why: Why
    card: Card | None = None
    seat: int | None = None
    other: Card | None = None
    count: int = 0
    against: int = 0
