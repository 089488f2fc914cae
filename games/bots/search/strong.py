"""`strong`: flat Monte Carlo. Card counters play each move out on the same guessed deals."""

from collections.abc import Sequence
from random import Random

from games.bots.search.choices import choice_for, moves_in
from games.bots.search.counting import best_by_counting
from games.bots.search.playouts import TAKE, losses
from games.bots.search.position import position_of
from games.engine import Action, Card, Event, SeatView

_PLAYOUTS = 850
# For the card that counting alone would play, so that noise seldom overrules it.
_HEAD_START = 0.02
# Taking a hand is seldom right, so noise alone must not choose it.
_TAKING_MARGIN = 0.08


def choose(
    view: SeatView, history: Sequence[Event], rng: Random, effort: float = 1.0
) -> Card | Action:
    """`effort` is the share of its playouts that there is time for."""
    if len(view.playable) == 1 and not view.actions & {Action.ASK, Action.TAKE}:
        return view.playable[0]
    position = position_of(view, history, rng)
    moves = moves_in(position, view)
    if len(moves) > 1:
        deals = int(_PLAYOUTS * effort) // len(moves)
        risks = losses(position, moves, deals, learned=False).mean(axis=0)
        risk = dict(zip(moves, risks, strict=True))
        risk[best_by_counting(position.game)] -= _HEAD_START
        # Among equals, the highest card goes.
        moves.sort(key=lambda move: (risk[move] + _TAKING_MARGIN * (move == TAKE), -(move & 15)))
    return choice_for(moves[0], view)
