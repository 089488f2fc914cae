"""Measures of a seating, written apart from the code that makes one."""

from collections import Counter
from itertools import combinations

from tournaments.formats.scoring import Finish, GameResult, RoundResults, TableResults


def tables_of(seating):
    return [table for tables in seating for table in tables]


def meetings(seating):
    return Counter(pair for table in tables_of(seating) for pair in combinations(sorted(table), 2))


def spread_of_positions(seating):
    """The most by which anyone has one position more often than another that all tables have."""
    times = Counter(seat for table in tables_of(seating) for seat in enumerate(table))
    positions = range(min(map(len, seating[0])))
    counts = [[times[at, player] for at in positions] for table in seating[0] for player in table]
    return max(max(each) - min(each) for each in counts)


def spread_of_larger_tables(seating):
    seats = Counter()
    for table in tables_of(seating):
        seats.update(dict.fromkeys(table, len(table)))
    return max(seats.values()) - min(seats.values())


def game(table, places, number=1):
    finishes = (
        Finish(e, place, place == len(table)) for e, place in zip(table, places, strict=True)
    )
    return GameResult(number, tuple(finishes))


def played(tables, rng):
    """A round with a random result at each table."""
    each = (
        TableResults(tuple(t), (game(t, rng.sample(range(1, len(t) + 1), len(t))),)) for t in tables
    )
    return RoundResults(tuple(each), 1, True)
