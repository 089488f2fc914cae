"""`expert`: the network proposes, playouts by the network decide, and the last two is solved."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.search import network
from games.bots.search.choices import choice_for, moves_in
from games.bots.search.compiling import Floats
from games.bots.search.endgame import chances_of_losing
from games.bots.search.kernel import CARELESS
from games.bots.search.playouts import TAKE, learned_weights, losses
from games.bots.search.position import Position, position_of
from games.bots.search.reading import read_opponents
from games.engine import Action, Card, Event, SeatView

_PLAYOUTS = 600
_DEALS_A_ROUND = 30
# A move is dropped once it is this many standard errors behind the best.
_SURE = 1.6
# The risk that the network's doubt counts as, for each factor of e by which it plays a card less.
_DOUBT = 0.006
_TAKING_MARGIN = 0.04
_LEAST_TRUST_IN_SOLVER = 0.1


def choose(
    view: SeatView, history: Sequence[Event], rng: Random, effort: float = 1.0
) -> Card | Action:
    """`effort` is the share of its playouts that there is time for."""
    if len(view.playable) == 1 and not view.actions & {Action.ASK, Action.TAKE}:
        return view.playable[0]
    position = position_of(view, history, rng)
    moves = moves_in(position, view)
    if len(moves) == 1:
        return choice_for(moves[0], view)
    read_opponents(position, view, history)
    handicaps = np.array(_handicaps(position, moves), np.float32)
    if position.is_duel and (chances := chances_of_losing(position.game, moves)):
        # Among cards that are as good, playouts find the one that leaves most room for a slip.
        carefulness = 1 - position.game[CARELESS + view.others_in[0]] / 100
        handicaps += np.array(chances, np.float32) * (_LEAST_TRUST_IN_SOLVER + carefulness)
    return choice_for(_race(position, moves, handicaps, _PLAYOUTS * effort), view)


def _handicaps(position: Position, moves: list[int]) -> list[float]:
    cards, scratch = [move for move in moves if move != TAKE], network.new_scratch()
    network.share_out(position.game, sum(1 << c for c in cards), learned_weights(), scratch, 1.0)
    doubts = -_DOUBT * np.log(scratch[network.SHARES, : len(cards)] + 1e-9)
    return [*doubts, _TAKING_MARGIN][: len(moves)]


def _race(position: Position, moves: list[int], handicaps: Floats, playouts: float) -> int:
    """Play out round after round, dropping the moves that fall behind, until one is left."""
    lost, spent = np.zeros((0, len(moves)), np.float32), 0
    while len(moves) > 1:
        lost = np.vstack([lost, losses(position, moves, _DEALS_A_ROUND, learned=True)])
        spent += _DEALS_A_ROUND * len(moves)
        risks = lost.mean(axis=0) + handicaps
        best = int(risks.argmin())
        if spent >= playouts:
            return moves[best]
        # One more disagreement is assumed, so that a short run of agreement proves nothing.
        errors = np.sqrt(np.square(lost - lost[:, [best]]).sum(axis=0) + 1) / len(lost)
        close = risks - risks[best] < _SURE * errors
        moves = [move for move, stays in zip(moves, close, strict=True) if stays]
        lost, handicaps = lost[:, close], handicaps[close]
    return moves[0]
