"""Between the engine's choices and the search's moves."""

from games.bots.search import kernel
from games.bots.search.playouts import TAKE
from games.bots.search.position import CARD, Position, bits_in
from games.engine import Action, Card, SeatView

_TAKING = {Action.ASK, Action.TAKE}


def moves_in(position: Position, view: SeatView) -> list[int]:
    """One of each run of cards that are as good as each other, and taking cards where allowed."""
    cards = bits_in(kernel.distinct_choices(position.game))
    return [*cards, TAKE] if view.actions & _TAKING else cards


def choice_for(move: int, view: SeatView) -> Card | Action:
    return min(view.actions & _TAKING) if move == TAKE else CARD[move]
