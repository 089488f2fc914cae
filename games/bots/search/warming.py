"""Compiles the search, or loads it from the cache, before anyone is waiting for a move.

As a program, it fills the cache and ends.
"""

import os
import sys
import threading
from random import Random

from games.bots import choose_move
from games.bots.search import expert, keeping, strong
from games.engine import Event, Rules, apply, deal, start, view_for


@keeping.alone()
def warm_up() -> None:
    """The solver compiles as it is imported, and a few moves reach all the rest."""
    state = start(deal(Rules(), 3, 0, Random(0)))
    history: tuple[Event, ...] = ()
    for bot in [strong.choose, expert.choose] * 3:
        move = choose_move(bot, view_for(state, state.turn, show_counts=True), history, Random(0))
        state, events = apply(state, move)
        history += events
    keeping.note_compiled()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    warm_up()
