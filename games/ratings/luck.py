"""How much a deal favours each seat, on the scale of strength that `who_lost` uses.

`make bench ARGS=ratings` fits the weights. Stored ratings must recompute to the same numbers, so
new weights need a carry-over of their own.
"""

from games.engine import Setup
from games.engine.cards import SUITS, of_suit, rank_of

_MIDDLE_RANK = 8
WEIGHTS = {
    "height": -0.0317,
    "height in long suits": -0.0029,
    "extreme ranks": -0.0021,
    "tops of suits": 0.029,
    "shortest suit": -0.2925,
    "uneven suits": 0.0232,
    "first lead": 0.0999,
}


def features(setup: Setup, seat: int) -> dict[str, int]:
    suits = [[rank_of(card) for card in of_suit(setup.hands[seat], suit)] for suit in SUITS]
    heights = [[rank - _MIDDLE_RANK for rank in ranks] for ranks in suits]
    return {
        "height": sum(map(sum, heights)),
        "height in long suits": sum(sum(suit) * len(suit) for suit in heights),
        "extreme ranks": sum(height**2 for suit in heights for height in suit),
        "tops of suits": sum(max(ranks, default=0) for ranks in suits),
        "shortest suit": min(map(len, suits)),
        "uneven suits": sum(len(ranks) ** 2 for ranks in suits),
        "first lead": seat == setup.leader,
    }


def of_deal(setup: Setup) -> list[float]:
    """Only the differences between seats mean anything."""
    return [
        sum(WEIGHTS[name] * value for name, value in features(setup, seat).items())
        for seat in range(len(setup.hands))
    ]
