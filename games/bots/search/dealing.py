"""Guesses at the hidden cards, by a random walk among the deals that fit what has been seen."""

from games.bots.search.compiling import Floats, Ints, compiled
from games.bots.search.kernel import DISCARDS, HAND, random_below, random_share
from games.engine.rules import MAX_PLAYERS

# The holder of unseen cards that were thrown away before a set position.
PILE = MAX_PLAYERS
# Not zero, so that the walk can start from an impossible deal and find its way out.
NEVER = 1e-12


@compiled
def shuffle(game: Ints, hidden: Ints, odds: Floats, swaps: int) -> None:
    """Try swaps of two hidden cards, keeping each with the Metropolis rule."""
    for _ in range(swaps if len(hidden) else 0):
        one, two = random_below(game, len(hidden)), random_below(game, len(hidden))
        card, holder, other_card, other = (
            hidden[one, 0],
            hidden[one, 1],
            hidden[two, 0],
            hidden[two, 1],
        )
        before = odds[holder, card] * odds[other, other_card]
        if (1 - random_share(game)) * before <= odds[holder, other_card] * odds[other, card]:
            both = (1 << card) ^ (1 << other_card)
            game[DISCARDS if holder == PILE else HAND + holder] ^= both
            game[DISCARDS if other == PILE else HAND + other] ^= both
            hidden[one, 1], hidden[two, 1] = other, holder
