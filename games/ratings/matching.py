"""Seats people of close ratings together, less strictly the longer they have waited."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from games.ratings.skill import nearest_first

TABLE_SIZE = 4
_FIRST_REACH = 150
_REACH_PER_SECOND = 15


class Seeker(NamedTuple):
    id: int
    points: int
    waited_seconds: float
    blocks: frozenset[int] = frozenset()

    @property
    def reach(self) -> float:
        """The widest spread of ratings that they are seated with."""
        return _FIRST_REACH + _REACH_PER_SECOND * self.waited_seconds


def has_no_blocks(table: Sequence[Seeker]) -> bool:
    return not any(other.id in seeker.blocks for seeker in table for other in table)


def suits_everyone(table: Sequence[Seeker]) -> bool:
    return _spread(table) <= min(seeker.reach for seeker in table) and has_no_blocks(table)


def full_tables(seekers: Sequence[Seeker]) -> Iterator[list[Seeker]]:
    """Whoever has waited longest is served first, with the closest three that will have them."""
    free = list(seekers)
    for first in sorted(seekers, key=lambda seeker: -seeker.waited_seconds):
        if first in free and len(table := table_around(first, free)) == TABLE_SIZE:
            yield table
            free = [seeker for seeker in free if seeker not in table]


def table_around(
    first: Seeker,
    others: Sequence[Seeker],
    will_do: Callable[[Sequence[Seeker]], bool] = suits_everyone,
) -> list[Seeker]:
    """`first` and up to three others, the closest in rating."""
    table = [first]
    for other in sorted(others, key=lambda s: (abs(s.points - first.points), -s.waited_seconds)):
        if len(table) < TABLE_SIZE and other != first and will_do([*table, other]):
            table.append(other)
    return table


def ladder_rivals(points: float, anchors: Mapping[str, float], rng: Random) -> list[str]:
    """Three of the four nearest bots. Among far weaker ones, a bot too seldom loses to be rated."""
    return rng.sample(nearest_first(points, anchors)[:TABLE_SIZE], TABLE_SIZE - 1)


def _spread(table: Sequence[Seeker]) -> int:
    return max(seeker.points for seeker in table) - min(seeker.points for seeker in table)
