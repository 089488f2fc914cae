"""Whole games between bots, for measuring them."""

from collections.abc import Sequence
from random import Random

from games.bots import Chooser, choose_move
from games.engine import Event, Move, Phase, Rules, Setup, apply, deal, random_draw, start, view_for
from games.engine.record import Record
from games.engine.state import Outcome


def play_game(setup: Setup, policies: Sequence[Chooser], rng: Random) -> Outcome:
    return play_recorded(setup, policies, rng)[1]


def play_recorded(
    setup: Setup, policies: Sequence[Chooser], rng: Random, *, show_counts: bool = True
) -> tuple[Record, Outcome]:
    state = start(setup)
    moves: list[Move] = []
    history: tuple[Event, ...] = ()
    while state.outcome is None:
        if state.phase is Phase.DRAW:
            move = random_draw(state, rng)
        else:
            view = view_for(state, state.turn, show_counts=show_counts)
            move = choose_move(policies[state.turn], view, history, rng)
        state, events = apply(state, move)
        moves.append(move)
        history += events
    return Record(setup, tuple(moves)), state.outcome


def count_losses(policies: Sequence[Chooser], rules: Rules, deals: int, seed: int) -> list[int]:
    """Losses of each policy when every deal is played once in each rotation of the seats."""
    rng = Random(seed)
    size = len(policies)
    losses = [0] * size
    for _ in range(deals):
        setup = deal(rules, size, rng.randrange(size), rng)
        for shift in range(size):
            seated = [policies[(seat + shift) % size] for seat in range(size)]
            losses[(play_game(setup, seated, rng).bhaabi + shift) % size] += 1
    return losses
