"""Tries moves by playing guessed deals out to the end."""

from functools import cache

import numpy as np

from games.bots.search import kernel, network
from games.bots.search.compiling import Floats, Ints, compiled, count
from games.bots.search.counting import counted_card
from games.bots.search.dealing import shuffle
from games.bots.search.kernel import CHANCE, DRAWABLE, LOSER, NOBODY, SLOTS, STILL_IN, TURN
from games.bots.search.position import Position
from games.engine.rules import MAX_PLAYERS

# A move is a card's bit, or this.
TAKE = 64
# The network's favourite is played more often than in training, which is stronger.
SHARPNESS = 2.0
# Whoever is still in after this many cards is going round in circles, and is counted as losing.
_LONGEST_PLAYOUT = 400
_COST_OF_A_PLACE = 0.01
_RIVALS_SLIP_PERCENT = 30

learned_weights = cache(network.load_weights)


def losses(position: Position, moves: list[int], deals: int, *, learned: bool) -> Floats:
    """A row for each deal and a column for each move: 1 if the seat to move then lost, or else a
    trifle for each player who got away no later, so that a safe bot still gets on with it."""
    lost = np.zeros((deals, len(moves)), np.float32)
    weights = learned_weights() if learned else learned_weights()[:0]
    board, scratch = np.zeros(SLOTS, np.int64), network.new_scratch()
    game, hidden, odds = position.game, position.hidden, position.odds
    _try_moves(game, hidden, odds, np.array(moves, np.int64), lost, board, weights, scratch)
    return lost


@compiled
def _try_moves(
    game: Ints,
    hidden: Ints,
    odds: Floats,
    moves: Ints,
    lost: Floats,
    board: Ints,
    weights: Floats,
    scratch: Floats,
) -> None:
    for deal in range(len(lost)):
        shuffle(game, hidden, odds, 3 * len(hidden))
        # Every move meets the same deal and the same luck, so that they differ by less noise.
        luck = kernel.random_below(game, 1 << 31)
        for column in range(len(moves)):
            for slot in range(SLOTS):
                board[slot] = game[slot]
            board[CHANCE] = luck
            if moves[column] == TAKE:
                kernel.take(board)
            else:
                kernel.play(board, moves[column])
            lost[deal, column] = _loses(board, game[TURN], weights, scratch)


@compiled
def _loses(game: Ints, seat: int, weights: Floats, scratch: Floats) -> float:
    rivals = game[STILL_IN] ^ 1 << seat
    careless = 0
    for rival in range(MAX_PLAYERS):
        careless |= int(kernel.random_below(game, 100) < game[kernel.CARELESS + rival]) << rival
    for _ in range(_LONGEST_PLAYOUT):
        if game[LOSER] == seat:
            break
        if game[LOSER] != NOBODY or not game[STILL_IN] >> seat & 1:
            return _COST_OF_A_PLACE * count(rivals & ~game[STILL_IN])
        if game[DRAWABLE]:
            kernel.draw(game, kernel.random_card(game, game[DRAWABLE]))
        if careless >> game[TURN] & 1:
            kernel.play(game, kernel.random_card(game, kernel.playable(game)))
        elif len(weights):
            kernel.play(game, network.learned_card(game, weights, scratch, SHARPNESS))
        else:
            slips = 0 if game[TURN] == seat else _RIVALS_SLIP_PERCENT
            kernel.play(game, counted_card(game, slips))
    return 1.0
