"""Why a record or a deal cannot be used, as data that a caller can word for its own reader."""

from enum import Enum, auto
from typing import NamedTuple


class Fault(Enum):
    # The file
    EMPTY = auto()
    NOT_A_RECORD = auto()
    SEVERAL_RECORDS = auto()
    CUT_SHORT = auto()
    WRONG_QUOTES = auto()
    BROKEN_TEXT = auto()
    REPEATED_KEY = auto()
    # A part that is missing, or is not what it must be
    FORMAT = auto()
    UNKNOWN_FORMAT = auto()
    RULES = auto()
    RULE = auto()
    RULE_OF_LATER_FORMAT = auto()
    HANDS = auto()
    HAND = auto()
    CARD_IN_HAND = auto()
    LEADER = auto()
    MOVES = auto()
    TOO_MANY_MOVES = auto()
    MOVE = auto()
    MOVER = auto()
    ACTION = auto()
    CARDS_OF_MOVE = auto()
    CARD_OF_MOVE = auto()
    # The deal
    TABLE_SIZE = auto()
    REPEATED_CARD = auto()
    EMPTY_HAND = auto()
    UNEVEN_DEAL = auto()
    ACE_MUST_LEAD = auto()


class Flaw(NamedTuple):
    """A fault, with whichever of these say where it is. Lines and moves count from 1."""

    fault: Fault
    value: object = None
    key: str = ""
    seat: int = 0
    move: int = 0
    line: int = 0
    column: int = 0


class FlawError(ValueError):
    """Its text is the referee's `reason`, in the terms of the record's format."""

    def __init__(self, reason: str, flaw: Flaw) -> None:
        super().__init__(reason, flaw)
        self.reason, self.flaw = reason, flaw

    def __str__(self) -> str:
        return self.reason
