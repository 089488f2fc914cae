"""A knockout's shape: who sits where, and how many go through from each table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.rules import MIN_PLAYERS
from tournaments.formats.tables import Round, table_sizes

ALL_BUT_THE_LAST = 0


class Stage(NamedTuple):
    """One round's tables. Nobody goes through from the final, which has one."""

    sizes: list[int]
    advancing: list[int]


def stage(players: int, table_size: int, best: int) -> Stage:
    """Every table loses someone, and more than `best` go through if a final needs them."""
    # The top seeds get the smaller tables.
    sizes = table_sizes(players, table_size)[::-1]
    if len(sizes) == 1:
        return Stage(sizes, [0])
    wanted = max(best or sizes[-1], -(-MIN_PLAYERS // len(sizes)))
    return Stage(sizes, [min(wanted, size - 1) for size in sizes])


def stages(players: int, table_size: int, best: int) -> Iterator[Stage]:
    """Every round to the final, if nobody withdraws."""
    while players >= MIN_PLAYERS:
        yield (current := stage(players, table_size, best))
        players = sum(current.advancing)


def spread(best_first: Sequence[int], sizes: list[int], last_round: Round | None = None) -> Round:
    """Deals the seeds back and forth across the tables, parting those who have just met."""
    came_from = {e: index for index, table in enumerate(last_round or []) for e in table}
    tables: Round = [[] for _ in sizes]
    waiting = iter(best_first)
    for row in range(max(sizes)):
        free = [table for table, size in zip(tables, sizes, strict=True) if size > row]
        free = free[::-1] if row % 2 else free
        while free:
            entrant = next(waiting)
            origin = came_from.get(entrant, -1)
            fresh = (i for i, table in enumerate(free) if origin not in map(came_from.get, table))
            free.pop(next(fresh, 0)).append(entrant)
    return tables
