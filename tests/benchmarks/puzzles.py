"""Proves every shipped puzzle again, and checks the search by a brute force on the real engine."""

import time
from collections import Counter
from random import Random

from games.bots import POLICIES
from games.puzzles.endings.collection import SHIPPED, shipped
from games.puzzles.endings.making import kind_of
from games.puzzles.endings.position import position_of
from games.puzzles.endings.puzzle import holds, seen_in
from tests.puzzles.brute_force import faults_in
from tests.puzzles.small_endings import compare, random_ending

RANDOM_ENDINGS = 1000
# The brute force takes a second or two for each.
ONE_PUZZLE_IN = 8


def measure():
    puzzles = [entry.puzzle for entry in shipped().values()]
    seen = [seen_in(each.game) for each in puzzles]
    positions = [position_of(*each) for each in seen]
    began = time.process_time()
    unproved = [each.key for each in puzzles if not holds(each)]
    proving = time.process_time() - began
    faults = [fault for each in puzzles[::ONE_PUZZLE_IN] for fault in faults_in(each)]
    endings = (random_ending(Random(seed)) for seed in range(RANDOM_ENDINGS))
    answers = [answer for ending in endings for answer in compare(ending, tricks=4)]
    return {
        "puzzles": len(puzzles),
        "kilobytes": round(SHIPPED.stat().st_size / 1000),
        "kinds": Counter(map(kind_of, positions)),
        "themes": Counter(each.theme for each in puzzles),
        "choices": _counted(len(each.playable) for each in positions),
        "most deals": max(len(list(each.deals())) for each in positions),
        "by difficulty": _by_difficulty(puzzles, seen),
        "seconds to prove all": round(proving),
        "not proved again": unproved,
        "puzzles given to the brute force": len(puzzles[::ONE_PUZZLE_IN]),
        "faults found by the brute force": faults,
        "answers compared on random endings": len(answers),
        "of which differ": sum(each.found != each.expected for each in answers),
    }


def _counted(values):
    return dict(sorted(Counter(values).items()))


def _by_difficulty(puzzles, seen):
    """The steady bot plays no part in a difficulty, so its score is a check on the scale."""
    rng, rows = Random(1), {}
    for puzzle, (view, history) in zip(puzzles, seen, strict=True):
        row = rows.setdefault(puzzle.difficulty, Counter())
        row["puzzles"] += 1
        row["solved by steady"] += POLICIES["steady"](view, history, rng) in puzzle.proof.right
    return dict(sorted(rows.items()))
