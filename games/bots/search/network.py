"""The learned policy: two layers of 32 score each card that the seat to move might play."""

from math import exp
from pathlib import Path

import numpy as np

from games.bots.search.compiling import LANES, Floats, Ints, compiled, count, lowest, weigh
from games.bots.search.features import OF_CARD, OF_SUITS, OF_TABLE, describe_card, describe_table
from games.bots.search.kernel import distinct_choices, random_share

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")

# The weights are one matrix of LANES columns. These are the rows at which its parts begin.
INPUTS = OF_TABLE + OF_CARD
SECOND_LAYER = INPUTS
FIRST_BIAS = SECOND_LAYER + LANES
SECOND_BIAS, OUTPUT, ROWS = range(FIRST_BIAS + 1, FIRST_BIAS + 4)

# The rows of the scratch matrix. From CHOICES on there is one row of features for each card.
TABLE, _SUITS, _SHARED, _FIRST, _SECOND, SHARES, CHOICES = range(7)
# Distinct choices are at most seven in a suit.
_MOST_CHOICES = 28


def load_weights(path: Path = WEIGHTS_FILE) -> Floats:
    return np.loadtxt(path, dtype=np.float32)


def new_scratch() -> Floats:
    return np.zeros((CHOICES + _MOST_CHOICES, LANES), np.float32)


@compiled
def share_out(game: Ints, cards: int, weights: Floats, scratch: Floats, sharpness: float) -> None:
    """Fill the row SHARES with how often the policy plays each of `cards`, from the lowest bit."""
    table, suits, shares = scratch[TABLE][:OF_TABLE], scratch[_SUITS][:OF_SUITS], scratch[SHARES]
    shared, first, second = scratch[_SHARED], scratch[_FIRST], scratch[_SECOND]
    assert count(cards) <= _MOST_CHOICES
    describe_table(game, table, suits)
    weigh(shared, weights[FIRST_BIAS], table, weights[0], False)
    choices, best = 0, -1e9
    while cards:
        row = scratch[CHOICES + choices][:OF_CARD]
        describe_card(game, lowest(cards), suits, row)
        weigh(first, shared, row, weights[OF_TABLE], True)
        weigh(second, weights[SECOND_BIAS], first, weights[SECOND_LAYER], True)
        score = np.float32(0)
        for lane in range(LANES):
            score += second[lane] * weights[OUTPUT, lane]
        shares[choices], best = score, max(best, float(score))
        cards &= cards - 1
        choices += 1
    total = 0.0
    for choice in range(choices):
        shares[choice] = exp(sharpness * (shares[choice] - best))
        total += shares[choice]
    for choice in range(choices):
        shares[choice] /= total


@compiled
def learned_card(game: Ints, weights: Floats, scratch: Floats, sharpness: float) -> int:
    cards = distinct_choices(game)
    if cards & (cards - 1):
        share_out(game, cards, weights, scratch, sharpness)
        choice, left = 0, random_share(game) - scratch[SHARES, 0]
        while left > 0 and cards & (cards - 1):
            cards &= cards - 1
            choice += 1
            left -= scratch[SHARES, choice]
    return lowest(cards)
