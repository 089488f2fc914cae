"""For the arena: `expert` with the least search that a late move gets."""

from games.bots.search import expert as whole


def expert(view, history, rng):
    return whole.choose(view, history, rng, 0.25)
