"""Improves any rounds by swapping players between tables.

It lowers two sums of squares: of how often each player is at a larger table, and then of how often
each pair meets. Squares are least when counts are even, so repeats are avoided or else spread.
"""

from collections import Counter
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from tournaments.formats.tables import Round

# Counted in seats looked at, not in seconds, so that any machine gives the same seating.
_EFFORT = 6_000_000
_PARTNERS_TRIED = 40
_CHANCE_OF_A_STEP_BACK = 0.15


class _Cost(NamedTuple):
    """Compared in this order."""

    larger_tables: int
    meetings: int


def improved(rounds: list[Round], rng: Random) -> list[Round]:
    search = _Search(rounds)
    best_cost, best = search.cost, search.copy()
    seats = [(number, player) for number in range(len(rounds)) for player in search.players]
    # A swapped player stays put for a few swaps, or the search would undo its own steps.
    resting_until = dict.fromkeys(seats, 0)
    swaps = effort = 0
    while search.cost > search.least_cost and effort < _EFFORT:
        number, player = rng.choice(seats)
        effort += search.size
        if not search.is_uneven(number, player) and rng.random() > 0.02:
            continue
        partners = rng.sample(search.players, min(_PARTNERS_TRIED, len(search.players)))
        effort += len(partners) * search.size
        swaps += 1
        # Larger tables may be shared unevenly for a while, and are then pressed back, ten times.
        weight = 1 + int(30 * (10 * effort / _EFFORT % 1) ** 6)
        options = [
            (weight * change.larger_tables + change.meetings, change, other)
            for other in partners
            if search.apart(number, player, other) and resting_until[number, other] <= swaps
            for change in [search.change(number, player, other)]
        ]
        if not options:
            continue
        harm, change, other = min(options, key=lambda option: option[0])
        if harm > 0 and rng.random() > _CHANCE_OF_A_STEP_BACK**harm:
            continue
        if change > (0, 0) and search.cost < best_cost:
            best_cost, best = search.cost, search.copy()
        search.swap(number, player, other, change)
        resting_until[number, player] = resting_until[number, other] = swaps + rng.randint(1, 6)
    return search.copy() if search.cost < best_cost else best


def _least_squares(total: int, parts: int) -> int:
    each, extra = divmod(total, parts)
    return (parts - extra) * each**2 + extra * (each + 1) ** 2


class _Search:
    def __init__(self, rounds: list[Round]) -> None:
        self._rounds = [[list(table) for table in tables] for tables in rounds]
        self._table_of = [{p: table for table in tables for p in table} for tables in self._rounds]
        self.players = sorted(self._table_of[0])
        self.size = min(map(len, rounds[0]))
        count = len(self.players)
        self._met = [[0] * count for _ in self.players]
        self._at_larger = [0] * count
        meetings: Counter[tuple[int, int]] = Counter()
        for table in (table for tables in rounds for table in tables):
            meetings.update(combinations(sorted(table), 2))
            for player in table:
                self._at_larger[player] += len(table) - self.size
        for (a, b), times in meetings.items():
            self._met[a][b] = self._met[b][a] = times

        pairs = count * (count - 1) // 2
        self._fair_meetings = -(-meetings.total() // pairs)
        self._fair_larger = sum(self._at_larger) / count
        # A meeting beyond the fair share costs extra, so that the worst pair is not sacrificed.
        price = [n**2 + 2 * max(0, n - self._fair_meetings) for n in range(len(rounds) + 2)]
        self._one_more = [after - before for before, after in pairwise(price)]
        self.cost = _Cost(
            sum(n**2 for n in self._at_larger), sum(price[n] for n in meetings.values())
        )
        self.least_cost = _Cost(
            _least_squares(sum(self._at_larger), count), _least_squares(meetings.total(), pairs)
        )

    def copy(self) -> list[Round]:
        return [[list(table) for table in tables] for tables in self._rounds]

    def apart(self, number: int, a: int, b: int) -> bool:
        return self._table_of[number][a] is not self._table_of[number][b]

    def is_uneven(self, number: int, player: int) -> bool:
        most = max(self._met[player][other] for other in self._table_of[number][player])
        return most > self._fair_meetings or abs(self._at_larger[player] - self._fair_larger) >= 1

    def change(self, number: int, a: int, b: int) -> _Cost:
        """What swapping them in that round would add to the cost."""
        table_a, table_b = self._table_of[number][a], self._table_of[number][b]
        met_a, met_b, one_more = self._met[a], self._met[b], self._one_more
        meetings = sum(one_more[met_b[p]] - one_more[met_a[p] - 1] for p in table_a if p != a)
        meetings += sum(one_more[met_a[p]] - one_more[met_b[p] - 1] for p in table_b if p != b)
        step = len(table_b) - len(table_a)
        return _Cost(2 * step * (self._at_larger[a] - self._at_larger[b] + step), meetings)

    def swap(self, number: int, a: int, b: int, change: _Cost) -> None:
        table_of = self._table_of[number]
        for leaver, joiner in ((a, b), (b, a)):
            table = table_of[leaver]
            table.remove(leaver)
            for other in table:
                for player, step in ((leaver, -1), (joiner, 1)):
                    self._met[player][other] += step
                    self._met[other][player] += step
            table.append(joiner)
            self._at_larger[joiner] += len(table) - self.size
            self._at_larger[leaver] -= len(table) - self.size
        table_of[a], table_of[b] = table_of[b], table_of[a]
        self.cost = _Cost(*(now + added for now, added in zip(self.cost, change, strict=True)))
