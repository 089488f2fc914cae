"""Draws puzzles from bots' games. The same seed gives the same puzzles, with or without numba."""

from collections import Counter
from collections.abc import Container, Iterator
from enum import StrEnum
from itertools import count
from math import ceil
from random import Random

from games.bots import POLICIES
from games.engine import Event, Phase, deal, start, view_for
from games.engine.cards import PACK, Cards
from games.engine.rules import USUAL_RULES
from games.puzzles.endings.position import Position, position_of
from games.puzzles.endings.proof import MOST_IN_HAND, MOST_IN_PLAY, Line, play
from games.puzzles.endings.puzzle import Puzzle, puzzle_at

_BOTS = ("steady", "steady", "casual", "baseline")
_TABLE_SIZES = (3, 4, 4, 4, 5, 5)
# Far short of a stalemate, which the search leaves out.
_LONGEST_GAME = 150


class Kind(StrEnum):
    DUEL = "two players"
    OPEN = "three or more, every card placed"
    HIDDEN = "three or more, with hidden cards"


# Duels are by far the commonest, and would crowd out the rest. So would one theme among them.
_LARGEST_SHARE = {Kind.DUEL: 0.3, Kind.OPEN: 0.25, Kind.HIDDEN: 1.0}
_DUELS_OF_ONE_THEME = 0.06


def kind_of(position: Position) -> Kind:
    if position.hidden:
        return Kind.HIDDEN
    return Kind.OPEN if len(position.others) > 1 else Kind.DUEL


def puzzles_from(
    seed: int, wanted: int, taken: Container[str] = ()
) -> Iterator[tuple[int, Puzzle]]:
    """Each with the number of its game, which gives no other. None has a key that is `taken`."""
    made: Counter[Kind] = Counter()
    duels: Counter[str] = Counter()
    for number in count(1):
        if made.total() >= wanted:
            return
        kinds = [kind for kind in Kind if made[kind] < ceil(_LARGEST_SHARE[kind] * wanted)]
        for game, position in _candidates(Random(f"{seed} {number}"), kinds):
            if not (puzzle := puzzle_at(game, position)):
                continue
            is_duel = kind_of(position) is Kind.DUEL
            if is_duel and duels[puzzle.theme] >= ceil(_DUELS_OF_ONE_THEME * wanted):
                continue
            if puzzle.key not in taken:
                made[kind_of(position)] += 1
                duels[puzzle.theme] += is_duel
                yield number, puzzle
            break


def _candidates(rng: Random, kinds: list[Kind]) -> list[tuple[Line, Position]]:
    """Hidden cards come first, and only they may make do with a choice of two, which is easier
    to guess."""
    turns = [
        (game, position)
        for game, position in _late_turns(rng, fewest_in=2 if Kind.DUEL in kinds else 3)
        if kind_of(position) in kinds and (position.hidden or len(position.playable) > 2)
    ]
    rng.shuffle(turns)
    return sorted(turns, key=lambda turn: (not turn[1].hidden, len(turn[1].playable) < 3))


def _late_turns(rng: Random, fewest_in: int) -> Iterator[tuple[Line, Position]]:
    size = rng.choice(_TABLE_SIZES)
    bots = [POLICIES[rng.choice(_BOTS)] for _ in range(size)]
    setup = deal(USUAL_RULES, size, rng.randrange(size), rng)
    state = start(setup)
    history: tuple[Event, ...] = ()
    cards: Cards = ()
    while not state.outcome and size - len(state.away) >= fewest_in and len(cards) < _LONGEST_GAME:
        if state.phase is Phase.DRAW:
            card = rng.choice(state.drawable)
        else:
            view = view_for(state, state.turn, show_counts=True)
            in_play = len(PACK) - len(state.discards)
            is_late = in_play <= MOST_IN_PLAY and len(view.hand) <= MOST_IN_HAND
            if is_late and (position := position_of(view, history)):
                yield Line(setup.hands, cards), position
            card = bots[state.turn](view, history, rng)
        state, events = play(state, card)
        history, cards = history + events, (*cards, card)
