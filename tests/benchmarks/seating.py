"""How well and how quickly leagues are seated."""

import time

from tests.support.seating import meetings, spread_of_larger_tables, spread_of_positions
from tournaments.formats import league

# Players, table size, rounds. The first six are known to be possible with no repeat.
LEAGUES = [
    *[(9, 3, 4), (15, 3, 7), (16, 4, 5), (20, 4, 5), (25, 5, 6), (32, 4, 7)],
    *[
        (11, 6, 11),
        (13, 4, 5),
        (22, 4, 5),
        (12, 4, 6),
        (24, 4, 6),
        (40, 4, 8),
        (41, 4, 6),
        (1000, 4, 10),
        (999, 8, 30),
    ],
]


def measure():
    figures = {}
    for players, size, rounds in LEAGUES:
        began = time.perf_counter()
        seating = league.seating(players, size, rounds)
        seconds = time.perf_counter() - began
        met = meetings(seating).values()
        figures[f"{players}/{size}/{rounds}"] = (
            f"{seconds:.2f} s, {sum(times > 1 for times in met)} pairs repeat, at most {max(met)} "
            f"meetings, position spread {spread_of_positions(seating)}, "
            f"larger-table spread {spread_of_larger_tables(seating)}"
        )
    return figures
