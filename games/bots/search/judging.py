"""For the coach: the risk of each card in a position, from what its player could know."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.judgement import LEAST_GAP, Comparison, Judgement
from games.bots.search import endgame, kernel, network
from games.bots.search.playouts import learned_weights, losses
from games.bots.search.position import BIT, CARD, Position, bits_in, position_of
from games.engine import (
    Action,
    Card,
    Event,
    Move,
    Phase,
    SeatView,
    State,
    apply,
    random_draw,
    view_for,
)

FIRST_DEALS = 500
# The best of several noisy figures looks better than it is, so a suspect is tried again afresh.
SECOND_DEALS = 3000
LONGEST_LINE = 80
_STANDARD_ERRORS = 3
# A card that seems this near to the best is tried again too, since it may be as good.
_CONTENDS = 2 * LEAST_GAP
_MOST_LINES = 4


def judge_and_play_out(
    state: State,
    history: Sequence[Event],
    played: Card,
    seed: int,
    show_counts: bool,
    earlier: Judgement | None,
) -> Judgement:
    """The real hands serve only to play the better cards out, once they have been chosen."""
    judgement = judge(view_for(state, state.turn, show_counts=show_counts), history, played, seed)
    if earlier:
        judgement = earlier.filled_in_from(judgement, played)
    lines = {
        card: _line(state, history, card, Random(seed), show_counts=show_counts)
        for card in judgement.good[:_MOST_LINES]
    }
    return judgement._replace(lines=lines)


def judge(view: SeatView, history: Sequence[Event], played: Card, seed: int) -> Judgement:
    position = position_of(view, history, Random(seed))
    moves = bits_in(kernel.distinct_choices(position.game))
    # The search tries only the highest of a run of cards that no live card parts.
    tried_as = {card: min(m for m in moves if m >= BIT[card]) for card in view.playable}
    mine = tried_as[played]
    if position.is_duel and (solved := endgame.chances_of_losing(position.game, moves)):
        risks, deals = dict(zip(moves, solved, strict=True)), 0
        is_mistake = risks[mine] - min(solved) >= LEAST_GAP
    else:
        (risks, is_mistake), deals = _sampled(position, moves, mine), SECOND_DEALS
    best = min(risks, key=risks.__getitem__)
    better = Comparison(CARD[best], risks[best], deals) if is_mistake else None
    return Judgement(risks[mine], better, {c: risks[move] for c, move in tried_as.items()}, {})


def _sampled(position: Position, moves: list[int], mine: int) -> tuple[dict[int, float], bool]:
    """Each move's risk, and whether `mine` was a mistake."""
    means = np.floor(losses(position, moves, FIRST_DEALS, learned=True)).mean(0).tolist()
    first = dict(zip(moves, means, strict=True))
    best = min(first, key=first.__getitem__)
    if first[mine] - first[best] < LEAST_GAP:
        return first, False
    again = [m for m in moves if m == mine or first[m] - first[best] < _CONTENDS]
    lost = np.floor(losses(position, again, SECOND_DEALS, learned=True))
    second = dict(zip(again, lost.mean(0).tolist(), strict=True))
    gaps = lost[:, again.index(mine)] - lost[:, again.index(best)]
    noise = _STANDARD_ERRORS * float(gaps.std()) / SECOND_DEALS**0.5
    # The rest keep their distance from the best, which they met on the same deals.
    rest = {m: min(1.0, second[best] + first[m] - first[best]) for m in moves}
    return rest | second, second[mine] - second[best] >= max(LEAST_GAP, noise)


def _line(
    state: State, history: Sequence[Event], card: Card, rng: Random, *, show_counts: bool
) -> list[Card]:
    """Until its player is out of the game. Each seat chooses on what it has seen itself."""
    seat, seen, cards = state.turn, list(history), []
    move = Move(seat, Action.PLAY, (card,))
    while True:
        state, events = apply(state, move)
        seen += events
        cards.append(move.card)
        if state.outcome or not state.is_in(seat) or len(cards) == LONGEST_LINE:
            return cards
        if state.phase is Phase.DRAW:
            move = random_draw(state, rng)
        else:
            view = view_for(state, state.turn, show_counts=show_counts)
            move = Move(state.turn, Action.PLAY, (_as_the_risks_assume(view, seen, rng),))


def _as_the_risks_assume(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
    if len(view.playable) == 1:
        return view.playable[0]
    position = position_of(view, history, rng)
    moves = bits_in(kernel.distinct_choices(position.game))
    if position.is_duel and (solved := endgame.chances_of_losing(position.game, moves)):
        return CARD[moves[solved.index(min(solved))]]
    scratch = network.new_scratch()
    network.share_out(position.game, sum(1 << m for m in moves), learned_weights(), scratch, 1.0)
    return CARD[moves[int(scratch[network.SHARES, : len(moves)].argmax())]]
