"""Constructions of rounds in which no pair meets twice. Each suits only some numbers."""

from random import Random

from tournaments.formats.fields import FiniteField
from tournaments.formats.tables import Round, Table

_SEARCH_STEPS = 60_000
_STEPS_BEFORE_RESTART = 3_000


def lines_over_a_field(tables: int, size: int) -> list[Round]:
    """Stand the players in `size` columns. A table is a line across them, and a round a slope.

    Two lines cross at most once. It needs a prime power of tables, no fewer than `size`.
    """
    field = FiniteField.of_order(tables) if tables >= size else None
    if field is None:
        return []
    rounds = [
        [
            [x * tables + field.add(field.multiply(slope, x), start) for x in range(size)]
            for start in range(tables)
        ]
        for slope in range(tables)
    ]
    if tables % size == 0:
        # Players in one column have not yet met.
        rounds.append([list(range(first, first + size)) for first in range(0, tables * size, size)])
    return rounds


def turning_rings(players: int, size: int, rounds: int, rng: Random) -> list[Round]:
    """Stand the players in rings, with at most one in the middle, and turn them a step a round.

    That works if the first round uses no distance between two rings twice, so only one round has
    to be searched for.
    """
    most_rounds = (players - 1) // (size - 1)
    lengths = [length for length in range(rounds, most_rounds + 1) if players % length <= 1]
    for attempt in range(_SEARCH_STEPS // _STEPS_BEFORE_RESTART if lengths else 0):
        search = _RingSearch(players, size, lengths[attempt % len(lengths)])
        if first := search.extend([], rng.sample(range(players), players)):
            tables = [first[seat : seat + size] for seat in range(0, players, size)]
            return [
                [[search.turned(player, step) for player in table] for table in tables]
                for step in range(search.length)
            ]
    return []


class _RingSearch:
    def __init__(self, players: int, size: int, length: int) -> None:
        self.size, self.length = size, length
        self._in_rings = players - players % length
        self._used: set[tuple[int, int, int]] = set()
        self._steps_left = _STEPS_BEFORE_RESTART

    def turned(self, player: int, steps: int) -> int:
        if player >= self._in_rings:
            return player
        return player - player % self.length + (player + steps) % self.length

    def extend(self, seated: list[int], waiting: list[int], start: int = 0) -> list[int]:
        """Everyone in seating order, or nobody if `seated` cannot be completed in time."""
        if not waiting:
            return seated
        table = seated[len(seated) - len(seated) % self.size :]
        # Order at a table and among tables does not matter, so only one of each is tried.
        for index in range(start, len(waiting)) if table else [0]:
            distances = self._distances(waiting[index], table)
            if self._steps_left <= 0 or distances is None:
                continue
            self._steps_left -= 1
            self._used |= distances
            rest = waiting[:index] + waiting[index + 1 :]
            if found := self.extend([*seated, waiting[index]], rest, index):
                return found
            self._used -= distances
        return []

    def _distances(self, player: int, table: Table) -> set[tuple[int, int, int]] | None:
        """From `player` to each one at the table, both ways round; None if any is used twice."""
        distances = set()
        for other in table:
            gap = 0 if max(player, other) >= self._in_rings else other - player
            ring, other_ring = player // self.length, other // self.length
            distances.add((ring, other_ring, gap % self.length))
            distances.add((other_ring, ring, -gap % self.length))
        fresh = len(distances) == 2 * len(table) and distances.isdisjoint(self._used)
        return distances if fresh else None
