"""The playout policy of `strong`: count the cards, mind the known voids, shed what is high."""

from games.bots.search.chances import on_top, places_for
from games.bots.search.compiling import Ints, compiled, count, lowest
from games.bots.search.kernel import (
    FIRST_TRICK,
    HAND,
    LED,
    PLAYED,
    STILL_IN,
    TOP_CARD,
    TURN,
    distinct_choices,
    outstanding,
    playable,
    random_below,
    random_card,
    suit_mask,
)


@compiled
def counted_card(game: Ints, slip_percent: int) -> int:
    cards = playable(game)
    if not cards & (cards - 1) or random_below(game, 100) < slip_percent:
        return random_card(game, cards)
    return best_by_counting(game)


@compiled
def best_by_counting(game: Ints) -> int:
    cards, others = distinct_choices(game), outstanding(game)
    waiting = game[STILL_IN] & ~game[PLAYED] & ~(1 << game[TURN])
    best, best_value = 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit = suit_mask(card)
        mine, theirs = game[HAND + game[TURN]] & suit, others & suit
        value = count(theirs & ((1 << card) - 1)) / count(theirs) if theirs else 1.0
        value += 0.015 * (card & 15) + 0.6 / count(mine)
        if count(mine) > 1 and card == lowest(mine):
            value -= 0.5
        if not game[FIRST_TRICK] and (
            not game[LED] or (game[LED] == suit and card > game[TOP_CARD])
        ):
            picks_up, stays, _ = on_top(game, card, waiting, places_for(game, suit))
            value -= 5.5 * picks_up + 0.5 * stays
        if value > best_value:
            best, best_value = card, value
    return best
