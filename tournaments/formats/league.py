"""A league's seating: a set number of rounds, with as many different opponents as possible."""

from itertools import cycle, islice
from random import Random

from tournaments.formats import designs, swapping
from tournaments.formats.positions import with_even_positions
from tournaments.formats.tables import Round, table_sizes

MAX_ROUNDS = 30
# The search for rings recurses once a player, and larger events are easy for swapping anyway.
_MAX_PLAYERS_IN_RINGS = 100


def seating(players: int, table_size: int, rounds: int, seed: int = 0) -> list[Round]:
    """The same arguments always give the same seating."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"a league has 1 to {MAX_ROUNDS} rounds, not {rounds}")
    sizes, rng = table_sizes(players, table_size), Random(seed)
    start = _constructed(sizes, rounds, rng) or _shuffled(sizes, rounds, rng)
    best = swapping.improved(start, rng) if len(sizes) > 1 else start
    return with_even_positions(best)


def _constructed(sizes: list[int], rounds: int, rng: Random) -> list[Round]:
    """Rounds with no repeat, begun again if there are too few; or none, if no method fits."""
    players, size = sum(sizes), sizes[0]
    if size != sizes[-1] or len(sizes) == 1:
        return []
    found = designs.lines_over_a_field(len(sizes), size)
    wanted = min(rounds, (players - 1) // (size - 1))
    if len(found) < wanted and wanted > 1 and players <= _MAX_PLAYERS_IN_RINGS:
        found = designs.turning_rings(players, size, wanted, rng) or found
    return list(islice(cycle(found), rounds))


def _shuffled(sizes: list[int], rounds: int, rng: Random) -> list[Round]:
    """Random tables, but with the larger ones taken in turn."""
    players = sum(sizes)
    at_larger = sum(size for size in sizes if size > sizes[-1])
    seated = []
    for number in range(rounds):
        order = [(number * at_larger + place) % players for place in range(players)]
        larger, smaller = order[:at_larger], order[at_larger:]
        line = iter(rng.sample(larger, len(larger)) + rng.sample(smaller, len(smaller)))
        seated.append([list(islice(line, size)) for size in sizes])
    return seated
