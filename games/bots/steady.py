"""The default opponent. It weighs the good of shedding a card against the risk of picking up.

The weights were found by a search over games against `baseline`; docs/figures.md has the result.
"""

from collections.abc import Sequence
from random import Random

from games.bots.memory import recall
from games.bots.odds import ANY_RANK, Odds
from games.engine import Card, Event, SeatView
from games.engine.cards import of_suit, rank_of, suit_of

_PICKUP_COST = 4.4
_PICKUP_COST_PER_CARD = 0.6
_LEAD_COST = 0.65
_OTHERS_PICKUP_GAIN = 0.4
# How often someone who could either beat a card or duck under it is taken to duck.
_DUCKS = 0.45
# Breaks ties, so that two of these bots do not pass the same cards round for ever.
_NOISE = 0.02


def choose_card(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
    if len(view.playable) == 1:
        return view.playable[0]
    odds = Odds(view, recall(view, history))
    return max(view.playable, key=lambda card: _value(odds, card) + rng.random() * _NOISE)


def _value(odds: Odds, card: Card) -> float:
    view, winning = odds.view, odds.view.winning
    if view.first_trick or (winning and suit_of(winning.card) != suit_of(card)):
        return _gain_from_shedding(odds, card, free_choice=True)
    gain = _gain_from_shedding(odds, card, free_choice=False)
    if winning and rank_of(card) < rank_of(winning.card):
        return gain
    return gain - _cost_of_going_on_top(odds, card)


def _gain_from_shedding(odds: Odds, card: Card, *, free_choice: bool) -> float:
    """High cards and short suits are good to lose; the lowest of a suit is a way out to keep."""
    mine = of_suit(odds.view.hand, suit_of(card))
    others = odds.outstanding(suit_of(card))
    beats = sum(rank_of(other) < rank_of(card) for other in others) / len(others) if others else 1
    is_way_out = len(mine) > 1 and card == mine[0]
    rank_weight, short_weight, way_out_weight = (
        (0.02, 0.8, 0.8) if free_choice else (0.01, 0.45, 0.4)
    )
    return (
        beats + rank_weight * rank_of(card) + short_weight / len(mine) - way_out_weight * is_way_out
    )


def _cost_of_going_on_top(odds: Odds, card: Card) -> float:
    suit, rank = suit_of(card), rank_of(card)
    cost = 0.0
    still_on_top = trick_goes_on = 1.0
    for size, seat in enumerate(odds.view.yet_to_play, start=len(odds.view.trick) + 2):
        void = odds.holds_none(seat, suit)
        has_lower = 1 - odds.holds_none(seat, suit, range(ANY_RANK.start, rank))
        has_higher = 1 - odds.holds_none(seat, suit, range(rank + 1, ANY_RANK.stop))
        cost += void * still_on_top * (_PICKUP_COST + _PICKUP_COST_PER_CARD * size)
        cost -= void * (trick_goes_on - still_on_top) * _OTHERS_PICKUP_GAIN
        trick_goes_on *= 1 - void
        still_on_top *= has_lower * (1 - has_higher * (1 - _DUCKS))
    return cost + still_on_top * _LEAD_COST
