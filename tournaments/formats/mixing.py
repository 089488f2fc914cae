"""Seats one round from those already played: for Swiss, and for a league whose players change."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, islice
from math import comb
from random import Random

from tournaments.formats.tables import Round, Table

# The prices of a repeat meeting and of one more turn at a larger table. Sitting a table away from
# one's standing costs 1, and two tables away 4.
_REPEAT = 1000
_LARGER_IN_SWISS = 1
_LARGER_IN_LEAGUE = 20 * _REPEAT
_PARTNERS_TRIED = 48
# Counted in seats looked at, not in seconds, so that any machine gives the same seating.
_EFFORT = 2_500_000
_MOST_ESCAPES = 1500


def by_standing(
    best_first: Sequence[int], sizes: list[int], played: Sequence[Round], rng: Random
) -> Round:
    """Neighbours in the standings sit together, unless that would repeat a meeting."""
    mixer = _Mixer(
        best_first, rng.sample(sizes, len(sizes)), played, pull=1, larger=_LARGER_IN_SWISS
    )
    return with_fresh_positions(mixer.best(rng), played, rng)


def with_new_opponents(
    entrants: Sequence[int], sizes: list[int], played: Sequence[Round], rng: Random
) -> Round:
    times = _times_at_larger(played)
    line = sorted(rng.sample(entrants, len(entrants)), key=lambda entrant: times[entrant])
    mixer = _Mixer(line, sizes, played, pull=0, larger=_LARGER_IN_LEAGUE)
    return with_fresh_positions(mixer.best(rng), played, rng)


def with_fresh_positions(tables: Round, played: Sequence[Round], rng: Random) -> Round:
    """Orders each table so that people have the positions that they have had least."""
    times = Counter(seat for past in played for table in past for seat in enumerate(table))
    ordered = [rng.sample(table, len(table)) for table in tables]
    for table in ordered:
        for here, there in list(combinations(range(len(table)), 2)) * 2:
            a, b = table[here], table[there]
            if (
                times[here, a] ** 2 + times[there, b] ** 2
                > times[there, a] ** 2 + times[here, b] ** 2
            ):
                table[here], table[there] = b, a
    return ordered


def _times_at_larger(played: Sequence[Round]) -> Counter[int]:
    times: Counter[int] = Counter()
    for tables in filter(None, played):
        smallest = min(map(len, tables))
        times.update(entrant for table in tables if len(table) > smallest for entrant in table)
    return times


class _Mixer:
    def __init__(
        self, line: Sequence[int], sizes: list[int], played: Sequence[Round], pull: int, larger: int
    ) -> None:
        waiting = iter(line)
        self._tables = [list(islice(waiting, size)) for size in sizes]
        self._at = {entrant: index for index, table in enumerate(self._tables) for entrant in table}
        self._home = dict(self._at)
        self._line, self._pull, self._effort = list(line), pull, 0
        self._rank = {entrant: rank for rank, entrant in enumerate(line)}
        self._is_larger = [size > min(sizes) for size in sizes]
        self._larger_price = {e: larger * n for e, n in _times_at_larger(played).items()}
        meetings = Counter(
            pair for past in played for table in past for pair in combinations(sorted(table), 2)
        )
        self._price: dict[int, dict[int, int]] = defaultdict(dict)
        for (a, b), times in meetings.items():
            self._price[a][b] = self._price[b][a] = _REPEAT * times**2

    def best(self, rng: Random) -> Round:
        """Makes every swap that helps, then tries worse ones in case they lead somewhere better."""
        self._descend(self._line, rng)
        best, above_best = self._copy(), 0
        # A small field has few seatings to try.
        escapes = min(_MOST_ESCAPES, comb(len(self._line), len(self._line) // 2))
        for _ in range(escapes if len(self._tables) > 1 else 0):
            self._effort += len(self._line)
            if self._effort > _EFFORT or not (repeaters := self._repeaters()):
                break
            a = rng.choice(repeaters)
            if not (partners := self._partners(a, rng)):
                continue
            b = rng.choice(partners)
            harm = self._change(a, b)
            self._swap(a, b)
            others = [e for e in self._table_of(a) + self._table_of(b) if e not in (a, b)]
            above_best += harm + self._descend(rng.sample(others, len(others)), rng)
            if above_best <= 0:
                best, above_best = self._copy(), 0
            elif above_best > 2 * _REPEAT:
                self._restore(best)
                above_best = 0
        self._restore(best)
        self._descend(self._line, rng)
        return self._tables

    def _descend(self, entrants: Sequence[int], rng: Random) -> int:
        total, waiting = 0, list(entrants)[::-1]
        while waiting and self._effort < 3 * _EFFORT:
            a = waiting.pop()
            if not self._cost(a, self._at[a], a):
                continue
            change, b = min(
                ((self._change(a, b), b) for b in self._partners(a, rng)), default=(0, a)
            )
            if change < 0:
                self._swap(a, b)
                total += change
                waiting += [a, b]
        return total

    def _partners(self, entrant: int, rng: Random) -> list[int]:
        if self._pull:
            first = max(0, self._rank[entrant] - _PARTNERS_TRIED // 2)
            near = self._line[first : first + _PARTNERS_TRIED]
        else:
            near = rng.sample(self._line, min(_PARTNERS_TRIED, len(self._line)))
        self._effort += len(near) * len(self._tables[0])
        return [other for other in near if self._at[other] != self._at[entrant]]

    def _repeaters(self) -> list[int]:
        return [e for e in self._line if not self._price[e].keys().isdisjoint(self._table_of(e))]

    def _cost(self, entrant: int, table: int, instead_of: int) -> int:
        price = self._price[entrant]
        cost = self._pull * (table - self._home[entrant]) ** 2
        for other in self._tables[table]:
            if other in price and other != instead_of:
                cost += price[other]
        return cost + self._is_larger[table] * self._larger_price.get(entrant, 0)

    def _change(self, a: int, b: int) -> int:
        here, there, cost = self._at[a], self._at[b], self._cost
        return cost(a, there, b) + cost(b, here, a) - cost(a, here, a) - cost(b, there, b)

    def _swap(self, a: int, b: int) -> None:
        for leaver, joiner in ((a, b), (b, a)):
            table = self._table_of(leaver)
            table[table.index(leaver)] = joiner
        self._at[a], self._at[b] = self._at[b], self._at[a]

    def _table_of(self, entrant: int) -> Table:
        return self._tables[self._at[entrant]]

    def _copy(self) -> Round:
        return [list(table) for table in self._tables]

    def _restore(self, tables: Round) -> None:
        self._tables = [list(table) for table in tables]
        self._at = {entrant: index for index, table in enumerate(tables) for entrant in table}
