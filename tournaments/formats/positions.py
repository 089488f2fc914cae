"""Orders each table so that everyone has each seat position about equally often.

Cut each player's games into runs as long as a table. Giving positions is then colouring the edges
of a two-sided graph, of runs and tables, so that none meets a colour twice, which König showed is
always possible.
"""

from collections import Counter, defaultdict
from itertools import combinations

from tournaments.formats.tables import Round

# A table is ("table", round, index), and a run is ("run", player, index).
_Node = tuple[str, int, int]


def with_even_positions(rounds: list[Round]) -> list[Round]:
    positions = range(max(map(len, rounds[0])))
    joined: dict[_Node, dict[int, _Node]] = defaultdict(dict)
    for number, tables in enumerate(rounds):
        for index, players in enumerate(tables):
            table = ("table", number, index)
            for player in players:
                run = ("run", player, number // len(positions))
                free_at_table = next(p for p in positions if p not in joined[table])
                if free_at_table in joined[run]:
                    free_in_run = next(p for p in positions if p not in joined[run])
                    _exchange_along_path(joined, run, free_at_table, free_in_run)
                joined[table][free_at_table], joined[run][free_at_table] = run, table
    ordered = [
        [
            [run[1] for _, run in sorted(joined["table", number, index].items())]
            for index in range(len(tables))
        ]
        for number, tables in enumerate(rounds)
    ]
    _even_out(ordered)
    return ordered


def _even_out(rounds: list[Round]) -> None:
    """A smaller table closes up round its empty position, which this makes up for."""
    tables = [table for tables in rounds for table in tables]
    times = Counter(seat for table in tables for seat in enumerate(table))
    improving = True
    while improving:
        improving = False
        for table in tables:
            for here, there in combinations(range(len(table)), 2):
                a, b = table[here], table[there]
                if times[here, a] + times[there, b] - times[there, a] - times[here, b] > 2:
                    times.subtract([(here, a), (there, b)])
                    times.update([(there, a), (here, b)])
                    table[here], table[there] = b, a
                    improving = True


def _exchange_along_path(
    joined: dict[_Node, dict[int, _Node]], start: _Node, taken: int, free: int
) -> None:
    """Frees `taken` at `start`, by exchanging the two positions wherever they chain from it."""
    node: _Node | None = start
    while node:
        onward, back = joined[node].pop(taken, None), joined[node].pop(free, None)
        if onward:
            joined[node][free] = onward
        if back:
            joined[node][taken] = back
        node, taken, free = onward, free, taken
