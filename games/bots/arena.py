"""Whole games between bots, for measuring them."""

from collections.abc import Sequence
from random import Random

from games.bots import Policy, choose_move
from games.engine import Event, Phase, Rules, Setup, apply, deal, random_draw, start, view_for
from games.engine.state import Outcome


def play_game(setup: Setup, policies: Sequence[Policy], rng: Random) -> Outcome:
    state = start(setup)
    history: list[Event] = []
    while state.outcome is None:
        if state.phase is Phase.DRAW:
            move = random_draw(state, rng)
        else:
            view = view_for(state, state.turn, show_counts=True)
            move = choose_move(policies[state.turn], view, history, rng)
        state, events = apply(state, move)
        history.extend(events)
    return state.outcome


def count_losses(policies: Sequence[Policy], rules: Rules, deals: int, seed: int) -> list[int]:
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
