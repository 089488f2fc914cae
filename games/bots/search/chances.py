"""What the seat to move can work out about the other hands, in compiled form.

Of another seat's hand, only the size is ever read.
"""

from math import comb

import numpy as np

from games.bots.search.compiling import Ints, count, inlined, lowest
from games.bots.search.kernel import (
    HAND,
    KNOWN,
    STILL_IN,
    TURN,
    UNSEEN,
    VOID,
    next_among,
    suit_mask,
)

# The chance that none of so many cards, dealt into so many places, lands in one seat's share.
_MISSES = np.zeros((53, 53, 14), np.float32)
for _places, _share, _cards in np.ndindex(_MISSES.shape):
    if _share <= _places:
        _dealt = min(_cards, _places)
        _MISSES[_places, _share, _cards] = comb(_places - _share, _dealt) / comb(_places, _dealt)


@inlined
def places_for(game: Ints, suit: int) -> int:
    """How many unseen cards are in the hands that may hold this suit."""
    places, seats = 0, game[STILL_IN] & ~(1 << game[TURN])
    while seats:
        seat = lowest(seats)
        seats &= seats - 1
        if suit & ~game[VOID + seat]:
            places += count(game[HAND + seat]) - count(game[KNOWN + seat])
    return places


@inlined
def holds_none(game: Ints, seat: int, cards: int, places: int) -> float:
    """The chance that a seat holds none of these cards, which are all of one suit."""
    # No branches, which the processor could not predict here.
    known, possible = game[KNOWN + seat], cards & ~game[VOID + seat]
    # The network was trained with a void seat keeping its share when asked about no cards.
    share = (count(game[HAND + seat]) - count(known)) * ((possible != 0) | (cards == 0))
    unseen = count(game[UNSEEN] & ~game[HAND + game[TURN]] & possible)
    return float(_MISSES[places, share, unseen] * (known & cards == 0))


@inlined
def on_top(game: Ints, card: int, waiting: int, places: int) -> tuple[float, float, float]:
    """If `card` goes on top and the `waiting` seats duck when they can: the chances that its
    player picks up, that it wins the trick cleanly, and that there is a tochoo at all."""
    suit = suit_mask(card)
    picks_up, stays, goes_on = 0.0, 1.0, 1.0
    seat = game[TURN]
    while waiting:
        seat = next_among(waiting, seat)
        waiting ^= 1 << seat
        void = holds_none(game, seat, suit, places)
        picks_up += stays * void
        goes_on *= 1 - void
        stays *= 1 - holds_none(game, seat, suit & ((1 << card) - 1), places)
    return picks_up, stays, 1 - goes_on
