"""Compiles the search, or loads it from the cache, before anyone is waiting for a move."""

from random import Random

from games.bots import choose_move
from games.bots.search import expert, strong
from games.bots.search.compiling import alone
from games.engine import Event, Rules, apply, deal, start, view_for


@alone()
def warm_up() -> None:
    """The solver compiles as it is imported, and a few moves reach all the rest."""
    state = start(deal(Rules(), 3, 0, Random(0)))
    history: tuple[Event, ...] = ()
    for bot in [strong.choose, expert.choose] * 3:
        move = choose_move(bot, view_for(state, state.turn, show_counts=True), history, Random(0))
        state, events = apply(state, move)
        history += events
