"""The numbers by which the network judges a card. None rests on a card that its seat cannot see."""

from games.bots.search.chances import holds_none, on_top, places_for
from games.bots.search.compiling import Floats, Ints, compiled, count, highest, lowest
from games.bots.search.kernel import (
    DRAWS,
    FIRST_TRICK,
    HAND,
    LED,
    PLAYED,
    POWER_ALWAYS,
    SPADES,
    STILL_IN,
    TOP_CARD,
    TOP_SEAT,
    TRICK,
    TURN,
    next_among,
    outstanding,
    suit_mask,
)

OF_TABLE = 20
OF_CARD = 28
# What `describe_table` notes of each suit, for `describe_card`.
_PLACES, _LEAD_PICKS_UP, _LEAD_STAYS, _EXIT = range(0, 16, 4)
OF_SUITS = 16


@compiled
def describe_table(game: Ints, table: Floats, suits: Floats) -> None:
    me = game[TURN]
    hand, rivals, others = game[HAND + me], game[STILL_IN] & ~(1 << me), outstanding(game)
    held = danger = height = 0.0
    for index in range(4):
        suit = SPADES << 16 * index
        suits[_EXIT + index] = 0
        if hand & suit:
            places = places_for(game, suit)
            picks_up, stays, _ = on_top(game, lowest(hand & suit), rivals, places)
            suits[_PLACES + index] = places
            suits[_LEAD_PICKS_UP + index] = picks_up
            suits[_LEAD_STAYS + index] = stays
            suits[_EXIT + index] = 1 - picks_up - stays
            held += 1
            danger += picks_up
            height += count(others & suit & ((1 << highest(hand & suit)) - 1))
    fewest, most, seats = 52, 0, rivals
    while seats:
        size = count(game[HAND + lowest(seats)])
        seats &= seats - 1
        fewest, most = min(fewest, size), max(most, size)
    leading = not game[TRICK]
    table[0] = leading
    table[1] = not leading and not hand & game[LED]
    table[2] = game[FIRST_TRICK]
    table[3] = count(rivals) == 1
    table[4] = count(rivals) == 2
    table[5] = count(rivals) / 4
    table[6] = not rivals & ~game[PLAYED]
    table[7] = count(game[TRICK]) / 3
    table[8] = count(hand) / 8
    table[9] = 2 / count(hand)
    table[10] = 2 / (1 + fewest)
    table[11] = most / 8
    table[12] = 2 / (1 + count(game[HAND + next_among(rivals, me)]))
    table[13] = 0 if leading else 2 / (1 + count(game[HAND + game[TOP_SEAT]]))
    table[14] = not leading and game[TOP_SEAT] == next_among(rivals, me)
    table[15] = held / 2
    table[16] = danger
    table[17] = height / 12
    table[18] = 0 if game[POWER_ALWAYS] else (1 + game[DRAWS + me]) / 2
    table[19] = count(others) / 20


@compiled
def describe_card(game: Ints, card: int, suits: Floats, row: Floats) -> None:
    me, index, suit = game[TURN], card >> 4, suit_mask(card)
    rivals, places = game[STILL_IN] & ~(1 << me), int(suits[_PLACES + index])
    mine, theirs, below = game[HAND + me] & suit, outstanding(game) & suit, (1 << card) - 1
    following = game[LED] == suit
    ducks = following and card < game[TOP_CARD]
    waiting = rivals & ~game[PLAYED] if following else rivals
    picks_up, stays, tochoo = on_top(game, card, waiting, places)
    goes_on_top = not ducks and (following or not game[TRICK])
    kept = mine & ~(1 << card)
    best_exit = exits = 0.0
    for other in range(4):
        if other != index:
            best_exit = max(best_exit, suits[_EXIT + other])
            exits += suits[_EXIT + other]
    neighbour = next_among(rivals, me)
    # Whoever would be given this card; for a lead, the last to play.
    receiver = game[TOP_SEAT] if game[TRICK] else highest(rivals & ((1 << me) - 1) or rivals)
    row[0] = (card & 15) / 6 - 1
    row[1] = count(theirs & below) / count(theirs) if theirs else 1
    row[2] = 1 / (1 + count(theirs & below))
    row[3] = 1 / (1 + count(theirs & ~below))
    row[4] = count(theirs) / 5
    row[5] = count(mine & below) / 2
    row[6] = not kept & ~below
    row[7] = not kept
    row[8] = count(mine) / 3
    row[9] = 1 / (1 + count(theirs & ((1 << lowest(kept)) - 1))) if kept else 0
    row[10] = count(theirs & ((1 << highest(kept)) - 1)) / 5 if kept else 0
    row[11] = ducks
    row[12] = 2 * picks_up * goes_on_top
    row[13] = stays * goes_on_top
    row[14] = picks_up
    row[15] = tochoo
    row[16] = tochoo * goes_on_top
    row[17] = suits[_LEAD_PICKS_UP + index]
    row[18] = suits[_LEAD_STAYS + index]
    row[19] = best_exit
    row[20] = exits
    row[21] = holds_none(game, neighbour, suit, places)
    row[22] = holds_none(game, neighbour, suit & below, places)
    row[23] = holds_none(game, receiver, suit, places)
    row[24] = holds_none(game, receiver, suit & below, places)
    row[25] = holds_none(game, receiver, suit & ~below, places)
    row[26] = row[27] = 0
    if kept:
        row[26], row[27], _ = on_top(game, lowest(kept), rivals, places)
