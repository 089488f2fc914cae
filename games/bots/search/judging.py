"""For the coach: the risk of each card in a position, from what its player could know."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.reviews import Comparison, Judgement
from games.bots.search import endgame, kernel
from games.bots.search.playouts import losses
from games.bots.search.position import BIT, CARD, bits_in, position_of
from games.engine import Card, Event, SeatView

FIRST_DEALS = 500
# The best of several noisy figures looks better than it is, so a suspect is tried again afresh.
SECOND_DEALS = 3000
_LEAST_GAP = 0.03
_STANDARD_ERRORS = 3


def judge(view: SeatView, history: Sequence[Event], played: Card, seed: int) -> Judgement:
    position = position_of(view, history, Random(seed))
    moves = list(dict.fromkeys([BIT[played], *bits_in(kernel.distinct_choices(position.game))]))
    solved = endgame.chances_of_losing(position.game, moves) if position.is_duel else None
    risks = solved or np.floor(losses(position, moves, FIRST_DEALS, learned=True)).mean(0).tolist()
    risk, best = risks[0], int(np.argmin(risks))
    if risk - risks[best] < _LEAST_GAP:
        return Judgement(risk)
    if solved:
        return Judgement(risk, Comparison(CARD[moves[best]], risks[best], deals=0))
    lost = np.floor(losses(position, [moves[0], moves[best]], SECOND_DEALS, learned=True))
    risk, better_risk = lost.mean(axis=0).tolist()
    error = float((lost[:, 0] - lost[:, 1]).std()) / SECOND_DEALS**0.5
    if risk - better_risk < max(_LEAST_GAP, _STANDARD_ERRORS * error):
        return Judgement(risk)
    return Judgement(risk, Comparison(CARD[moves[best]], better_risk, SECOND_DEALS))
