"""The rules of card play once more, on one array of integers, for playouts.

A card is the bit `16 * suit + rank`. The engine is the authority; tests hold this to it.
"""

import numpy as np

from games.bots.search.compiling import Ints, compiled, count, highest, inlined, lowest
from games.engine.rules import MAX_DRAWS, MAX_PLAYERS, STALEMATE_PICKUPS

# For each seat: its cards; those that all saw it pick up; the cards that its play has shown it not
# to hold, other than those; its draws; and the chance, in percent, that it plays at random.
HAND, KNOWN, VOID, DRAWS, CARELESS = range(0, 5 * MAX_PLAYERS, MAX_PLAYERS)
(
    STILL_IN,  # A mask of seats.
    PLAYED,  # The seats that have played to this trick.
    TURN,
    TRICK,
    LED,  # The suit led, as a mask of its cards.
    TOP_CARD,
    TOP_SEAT,
    FIRST_TRICK,
    DRAWN_LEAD,  # This trick is led with a drawn card.
    PICKUPS,
    DISCARDS,
    DRAWABLE,  # Not zero while the seat to move must draw.
    UNSEEN,  # The cards that have never been face up.
    LOSER,
    CHANCE,  # The state of the random generator.
    RULES,  # Where the rules begin.
) = range(5 * MAX_PLAYERS, 5 * MAX_PLAYERS + 16)
POWER_ALWAYS, POWER_NEVER, HIDE_ACE, SHOOT_OUT, HIGHEST_DISCARD, SLOTS = range(RULES, RULES + 6)

NOBODY = -1
SPADES = (1 << 13) - 1
_TWOS = 0x0001_0001_0001_0001
PACK = SPADES * _TWOS
_TEN_OR_LOWER = 0x01FF_01FF_01FF_01FF
ACE_OF_SPADES = 12


@inlined
def suit_mask(card: int) -> int:
    return SPADES << (card & 48)


@inlined
def random_below(game: Ints, limit: int) -> int:
    game[CHANCE] = np.uint64(game[CHANCE]) * np.uint64(6364136223846793005) + np.uint64(1)
    return int((((game[CHANCE] >> 33) & 0x7FFF_FFFF) * limit) >> 31)


@compiled
def random_share(game: Ints) -> float:
    return random_below(game, 1 << 24) / (1 << 24)


@compiled
def random_card(game: Ints, cards: int) -> int:
    for _ in range(random_below(game, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@inlined
def next_among(seats: int, after: int) -> int:
    """The first of a mask of seats, going clockwise from the left of `after`."""
    later = seats >> (after + 1) << (after + 1)
    return lowest(later if later else seats)


@inlined
def playable(game: Ints) -> int:
    hand = int(game[HAND + game[TURN]])
    if game[FIRST_TRICK]:
        if not game[TRICK] and not game[HIDE_ACE]:
            return 1 << ACE_OF_SPADES
        if hand & SPADES:
            return hand & SPADES
    if hand & game[LED]:
        return int(hand & game[LED])
    if game[FIRST_TRICK] and game[HIDE_ACE] and hand & _TEN_OR_LOWER:
        return hand & _TEN_OR_LOWER
    if game[FIRST_TRICK] and game[HIGHEST_DISCARD]:
        ranks = (hand | hand >> 16 | hand >> 32 | hand >> 48) & SPADES
        return hand & _TWOS << highest(ranks)
    return hand


@compiled
def play(game: Ints, card: int) -> None:
    seat, bit = game[TURN], 1 << card
    game[HAND + seat] &= ~bit
    game[KNOWN + seat] &= ~bit
    game[UNSEEN] &= ~bit
    if not game[TRICK]:
        game[LED], game[TOP_CARD], game[TOP_SEAT] = suit_mask(card), card, seat
    game[TRICK] |= bit
    game[PLAYED] |= 1 << seat
    if game[FIRST_TRICK]:
        if not bit & SPADES:
            game[VOID + seat] |= SPADES
            if game[HIGHEST_DISCARD]:
                game[VOID + seat] |= (SPADES & -(2 << (card & 15))) * _TWOS
        elif game[TOP_CARD] > ACE_OF_SPADES or card > game[TOP_CARD]:
            game[TOP_CARD], game[TOP_SEAT] = card, seat
    elif not bit & game[LED]:
        game[VOID + seat] |= game[LED]
        _end_trick(game, True)
        return
    elif card > game[TOP_CARD]:
        game[TOP_CARD], game[TOP_SEAT] = card, seat
    waiting = game[STILL_IN] & ~game[PLAYED]
    if waiting:
        game[TURN] = next_among(waiting, seat)
    else:
        _end_trick(game, False)


@compiled
def _end_trick(game: Ints, tochoo: bool) -> None:
    winner, earlier_discards = game[TOP_SEAT], game[DISCARDS]
    last_two = count(game[STILL_IN]) == 2
    shot_out = tochoo and last_two and game[DRAWN_LEAD] != 0 and game[SHOOT_OUT] != 0
    if tochoo and game[PICKUPS] < STALEMATE_PICKUPS:
        game[HAND + winner] |= game[TRICK]
        game[KNOWN + winner] |= game[TRICK]
        game[PICKUPS] += 1
    else:
        game[DISCARDS] |= game[TRICK]
        game[PICKUPS] *= tochoo
    run_out = drawn_out = 0
    for seat in range(MAX_PLAYERS):
        run_out |= int(game[HAND + seat] == 0) << seat
        drawn_out |= int(game[DRAWS + seat] >= MAX_DRAWS) << seat
    run_out &= game[PLAYED]
    game[TRICK] = game[PLAYED] = game[LED] = game[FIRST_TRICK] = game[DRAWN_LEAD] = 0
    if run_out >> winner & 1 and (
        game[POWER_ALWAYS] or (last_two and not game[POWER_NEVER]) or run_out == game[STILL_IN]
    ):
        run_out ^= 1 << winner
        game[DRAWABLE] = earlier_discards
    if run_out:
        game[STILL_IN] &= ~run_out
        game[PICKUPS] = 0
    if shot_out:
        game[LOSER] = winner
    elif count(game[STILL_IN]) == 1:
        game[LOSER] = lowest(game[STILL_IN])
    elif drawn_out & game[STILL_IN] and not game[POWER_ALWAYS]:
        game[LOSER] = lowest(drawn_out & game[STILL_IN])
    game[TURN] = next_among(game[STILL_IN], winner - 1)


@compiled
def draw(game: Ints, card: int) -> None:
    seat = game[TURN]
    game[HAND + seat] = game[KNOWN + seat] = 1 << card
    game[DISCARDS] &= ~(1 << card)
    game[DRAWS + seat] += 1
    game[DRAWABLE], game[DRAWN_LEAD] = 0, 1


@compiled
def take(game: Ints) -> None:
    """The leader takes the next player's hand."""
    taker = game[TURN]
    giver = next_among(game[STILL_IN], taker)
    game[HAND + taker] |= game[HAND + giver]
    game[KNOWN + taker] |= game[KNOWN + giver]
    game[VOID + taker] &= game[VOID + giver]
    game[HAND + giver] = game[KNOWN + giver] = game[PICKUPS] = 0
    game[STILL_IN] &= ~(1 << giver)
    if game[FIRST_TRICK] and not game[HIDE_ACE]:
        for seat in range(MAX_PLAYERS):
            if game[HAND + seat] >> ACE_OF_SPADES & 1:
                game[TURN] = seat


@inlined
def outstanding(game: Ints) -> int:
    """The cards that the other seats may hold, as far as the seat to move can tell."""
    cards = game[UNSEEN]
    for seat in range(MAX_PLAYERS):
        cards |= game[KNOWN + seat]
    return int(cards & ~game[HAND + game[TURN]])


@inlined
def without_twins(cards: int, live: int) -> int:
    """`cards`, less each one whose next higher `live` card is among them too."""
    # Adding a card's bit to a run of dead cards above it carries into the next live one.
    dead, distinct = PACK & ~live, cards
    twins = (dead + (cards << 1)) & cards
    while twins:
        twin = lowest(twins)
        twins &= twins - 1
        distinct ^= 1 << highest(cards & ((1 << twin) - 1))
    return distinct


@compiled
def distinct_choices(game: Ints) -> int:
    live = outstanding(game) | game[TRICK] | game[HAND + game[TURN]]
    return without_twins(playable(game), live)
