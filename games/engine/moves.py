"""What a seat can do."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Card, Cards


class Action(StrEnum):
    PLAY = "play"
    DRAW = "draw"
    ASK = "ask"
    GIVE = "give"
    REFUSE = "refuse"
    TAKE = "take"
    OFFER = "offer"
    ACCEPT = "accept"
    DECLINE = "decline"
    DROP = "drop"


@dataclass(frozen=True, slots=True)
class Move:
    """`cards` is one card for a play or a draw, and the hand as dealt out for a drop."""

    seat: int
    action: Action
    cards: Cards = ()

    @property
    def card(self) -> Card:
        return self.cards[0]
