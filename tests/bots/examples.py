"""Bots for the arena to load by name."""


def lowest(view, history, rng):
    return view.playable[0]


def cheat(view, history, rng):
    return "1X"


def broken(view, history, rng):
    raise KeyError("oops")
