"""Finds pairs whose ranked games chance does not explain. docs/figures.md has its error rates."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations, pairwise
from math import log
from typing import NamedTuple

# Two people were both about if they began games this many seconds apart.
_NEARBY = 15 * 60
_FEWEST_MEETINGS = 8
_FEWEST_FAVOURS = 5
# Minus the natural logarithm of the chance, under a Chernoff bound.
_MEETINGS_SURPRISE = 10.0
_FAVOURS_SURPRISE = 7.5
# Matching by rating makes honest pairs meet more than a lottery would.
_MATCHING_ALLOWANCE = 1.5
# A person's own rate of giving up is blended with this many games at this rate.
_PRIOR_GAMES, _PRIOR_RATE = 10, 0.15


class Sitting(NamedTuple):
    """One ranked game, less its bots."""

    game: int
    began: float
    people: tuple[int, ...]
    # (who gave up, who gained): a drop helps everyone else, and a surrender one opponent.
    favours: frozenset[tuple[int, int]]


class Pattern(StrEnum):
    MEETINGS = "meetings"
    FAVOURS = "favours"


class Suspicion(NamedTuple):
    """For favours, the first of the pair is the one who gave up."""

    pattern: Pattern
    pair: tuple[int, int]
    games: list[int]
    chances: int
    expected: float


def suspicions(sittings: Sequence[Sitting]) -> Iterator[Suspicion]:
    site = _Site(sittings)
    for (a, b), times in site.meetings.items():
        if times >= _FEWEST_MEETINGS:
            # From the side of whoever plays less, and so has fewer other games to hide among.
            yield from site.too_many_meetings(*sorted((a, b), key=lambda p: len(site.played[p])))
        if times >= _FEWEST_FAVOURS:
            yield from site.too_many_favours(a, b)
            yield from site.too_many_favours(b, a)


class _Site:
    def __init__(self, sittings: Sequence[Sitting]) -> None:
        self.played: dict[int, list[Sitting]] = defaultdict(list)
        self.meetings: Counter[tuple[int, int]] = Counter()
        self._seat_times: list[float] = []
        for sitting in sorted(sittings, key=lambda each: each.began):
            self.meetings.update(combinations(sorted(sitting.people), 2))
            for person in sitting.people:
                self.played[person].append(sitting)
                self._seat_times.append(sitting.began)
        self._times = {p: [each.began for each in own] for p, own in self.played.items()}
        self._rematch = self._rematch_rate()

    def _rematch_rate(self) -> float:
        """People who finish together queue together, so they often meet again honestly."""
        again = chances = 0
        for person, own in self.played.items():
            for last, this in pairwise(own):
                if this.began - last.began <= _NEARBY:
                    back = [p for p in last.people if p != person and self._played_on(p, last)]
                    chances += len(back)
                    again += sum(other in this.people for other in back)
        return again / max(chances, 1)

    def _played_on(self, person: int, last: Sitting) -> bool:
        times = self._times[person]
        return bisect_right(times, last.began + _NEARBY) > bisect_right(times, last.began)

    def too_many_meetings(self, a: int, b: int) -> Iterator[Suspicion]:
        chances, expected, last = 0, 0.0, None
        for sitting in self.played[a]:
            if theirs := _near(self._times[b], sitting):
                others = _near(self._seat_times, sitting) - _near(self._times[a], sitting)
                chance = _MATCHING_ALLOWANCE * (len(sitting.people) - 1) * theirs / others
                if last and b in last.people and sitting.began - last.began <= _NEARBY:
                    chance = max(chance, self._rematch)
                chances, expected = chances + 1, expected + min(chance, 1)
            last = sitting
        met = [sitting.game for sitting in self.played[a] if b in sitting.people]
        if _surprise(len(met), chances, expected / chances) >= _MEETINGS_SURPRISE:
            yield Suspicion(Pattern.MEETINGS, (a, b), met, chances, expected)

    def too_many_favours(self, giver: int, gainer: int) -> Iterator[Suspicion]:
        shared = [sitting for sitting in self.played[giver] if gainer in sitting.people]
        given = [sitting.game for sitting in shared if (giver, gainer) in sitting.favours]
        if len(given) < _FEWEST_FAVOURS:
            return
        apart = [sitting for sitting in self.played[giver] if gainer not in sitting.people]
        gave_up = sum(any(who == giver for who, _gained in each.favours) for each in apart)
        rate = (gave_up + _PRIOR_GAMES * _PRIOR_RATE) / (len(apart) + _PRIOR_GAMES)
        if _surprise(len(given), len(shared), rate) >= _FAVOURS_SURPRISE:
            yield Suspicion(
                Pattern.FAVOURS, (giver, gainer), given, len(shared), rate * len(shared)
            )


def _near(times: list[float], sitting: Sitting) -> int:
    return bisect_right(times, sitting.began + _NEARBY) - bisect_left(
        times, sitting.began - _NEARBY
    )


def _surprise(times: int, chances: int, rate: float) -> float:
    seen = times / chances
    if seen <= rate:
        return 0
    missed = (1 - seen) * log((1 - seen) / (1 - rate)) if seen < 1 else 0
    return chances * (seen * log(seen / rate) + missed)
