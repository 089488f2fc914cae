"""How many tables a round has, and how large each is."""

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS

MAX_ENTRANTS = 1000

Table = list[int]
Round = list[Table]


def table_sizes(players: int, preferred: int) -> list[int]:
    """Everyone sits, at tables that differ by at most one seat. The larger come first."""
    if not MIN_PLAYERS <= players <= MAX_ENTRANTS:
        raise ValueError(f"an event has {MIN_PLAYERS} to {MAX_ENTRANTS} players, not {players}")
    if not MIN_PLAYERS <= preferred <= MAX_PLAYERS:
        raise ValueError(f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} seats, not {preferred}")

    def split(tables: int) -> list[int]:
        return [players // tables + (table < players % tables) for table in range(tables)]

    def distance(sizes: list[int]) -> tuple[int, int]:
        """The worst table first, and then how many people sit at the wrong size."""
        worst = max(abs(size - preferred) for size in sizes)
        return worst, sum(size for size in sizes if size != preferred)

    nearest = {max(1, players // preferred), players // preferred + 1}
    possible = (
        sizes
        for sizes in map(split, sorted(nearest))
        if sizes[-1] >= MIN_PLAYERS and sizes[0] <= MAX_PLAYERS
    )
    return min(possible, key=distance)


def duplicate_sizes(players: int, size: int) -> list[int]:
    """People at each of at least two tables, which bots then bring up to `size`."""
    tables = max(2, -(-players // size))
    return [players // tables + (table < players % tables) for table in range(tables)]
