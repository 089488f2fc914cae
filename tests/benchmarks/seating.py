"""How well and how quickly leagues and Swiss rounds are seated."""

import time
from random import Random

from tests.support.seating import meetings, played, spread_of_larger_tables, spread_of_positions
from tournaments.formats import league, mixing
from tournaments.formats.scoring import Scoring
from tournaments.formats.standings import columns_for, standings
from tournaments.formats.tables import table_sizes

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
SWISS = [(13, 4, 4), (40, 4, 5), (1000, 4, 10), (1000, 8, 30)]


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
    for players, size, rounds in SWISS:
        figures[f"Swiss {players}/{size}/{rounds}"] = swiss(players, size, rounds)
    return figures


def swiss(players, size, rounds):
    """Each round's time covers working out the standings, and seating by them."""
    rng, seating, results, slowest = Random(0), [], [], 0
    seeds, columns = {e: e for e in range(players)}, columns_for(Scoring.POINTS)
    for _ in range(rounds):
        began = time.perf_counter()
        order = [row.entrant for row in standings(results, seeds, {}, Scoring.POINTS, columns)]
        seating.append(mixing.by_standing(order, table_sizes(players, size), seating, rng))
        slowest = max(slowest, time.perf_counter() - began)
        results.append(played(seating[-1], rng))
    repeats = sum(times > 1 for times in meetings(seating).values())
    return f"slowest round {slowest:.2f} s, {repeats} pairs repeat"
