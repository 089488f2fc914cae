"""Reads the opponents: how likely is it, from their cards so far, that each plays at random?

Against such a player other cards are best, above all when a game is nearly lost.
"""

from collections.abc import Sequence

import numpy as np

from games.bots.search import kernel, network
from games.bots.search.compiling import Floats, Ints, compiled, count, highest, lowest
from games.bots.search.dealing import PILE, shuffle
from games.bots.search.kernel import CARELESS, DRAWABLE, HAND, TURN
from games.bots.search.playouts import learned_weights
from games.bots.search.position import BIT, Position
from games.engine import Event, Happened, SeatView

_PLAYS = (Happened.LED, Happened.PLAYED, Happened.TOCHOO)
_DEALS = 16
_ODDS_BEFOREHAND = 0.2
# A careful player is taken to follow the network loosely, and sometimes not at all.
_SHARPNESS, _SLIPS = 0.35, 0.1


def read_opponents(position: Position, view: SeatView, history: Sequence[Event]) -> None:
    """Sets CARELESS in the position's game, if the deal can be worked out back to its start."""
    game, hidden = position.game, position.hidden
    plays = [(event.seat, BIT[event.cards[0]]) for event in history if event.kind in _PLAYS]
    is_blurred = any(event.kind in (Happened.TOOK_HAND, Happened.DROPPED) for event in history)
    if not plays or is_blurred or (hidden[:, 1] == PILE).any():
        return
    start = np.zeros(kernel.SLOTS, np.int64)
    for card, seat in {card: seat for seat, card in reversed(plays)}.items():
        start[HAND + seat] |= 1 << card
    start[HAND + view.turn] |= game[HAND + view.turn] & game[kernel.UNSEEN]
    start[TURN], start[kernel.STILL_IN] = plays[0][0], (1 << view.players) - 1
    start[kernel.UNSEEN], start[kernel.FIRST_TRICK] = kernel.PACK, 1
    start[kernel.RULES :] = game[kernel.RULES :]
    cards = np.array([card for _, card in plays], np.int64)
    # For each deal and seat: the log of the chance of its plays, if careful and if at random.
    logs = np.zeros((_DEALS, 2, view.players), np.float32)
    board, scratch = np.zeros_like(start), network.new_scratch()
    _replay(game, hidden, position.odds, start, cards, board, logs, learned_weights(), scratch)
    careful, at_random = np.logaddexp.reduce(logs, axis=0)
    odds = _ODDS_BEFOREHAND * np.exp(np.minimum(at_random - careful, 20))
    for seat in view.others_in:
        game[CARELESS + seat] = 100 * odds[seat] / (1 + odds[seat])


@compiled
def _replay(
    game: Ints,
    hidden: Ints,
    odds: Floats,
    start: Ints,
    cards: Ints,
    board: Ints,
    logs: Floats,
    weights: Floats,
    scratch: Floats,
) -> None:
    for deal in range(len(logs)):
        shuffle(game, hidden, odds, 3 * len(hidden))
        for slot in range(len(start)):
            board[slot] = start[slot]
        for guess in range(len(hidden)):
            board[HAND + hidden[guess, 1]] |= 1 << hidden[guess, 0]
        for card in cards:
            if board[DRAWABLE]:
                kernel.draw(board, card)
            seat, playable = board[TURN], kernel.playable(board)
            if not playable >> card & 1:
                break
            if seat != game[TURN] and count(playable) > 1:
                share = _share_of(board, card, weights, scratch)
                logs[deal, 0, seat] += np.log((1 - _SLIPS) * share + _SLIPS / count(playable))
                logs[deal, 1, seat] -= np.log(count(playable))
            kernel.play(board, card)


@compiled
def _share_of(game: Ints, card: int, weights: Floats, scratch: Floats) -> float:
    """Twins divide the share of the highest of them."""
    choices = kernel.distinct_choices(game)
    network.share_out(game, choices, weights, scratch, _SHARPNESS)
    lower = choices & ((1 << card) - 1)
    twins = kernel.playable(game) & ((2 << lowest(choices ^ lower)) - 1)
    if lower:
        twins &= -(2 << highest(lower))
    return float(scratch[network.SHARES, count(lower)]) / count(twins)
