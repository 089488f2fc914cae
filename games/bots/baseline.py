"""The yardstick that other bots are measured against. Its play must never change."""

from collections.abc import Sequence
from random import Random

from games.engine import Card, Event, SeatView
from games.engine.cards import rank_of, suit_of


def choose_card(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
    # Hands are in the order S, H, D, C, and min and max keep the first of equals.
    lowest, highest = min(view.playable, key=rank_of), max(view.playable, key=rank_of)
    if view.first_trick:
        return highest
    if view.winning is None:
        return lowest
    to_beat = view.winning.card
    if suit_of(highest) != suit_of(to_beat):
        return highest
    if below := [card for card in view.playable if rank_of(card) < rank_of(to_beat)]:
        return max(below, key=rank_of)
    return lowest if view.yet_to_play else highest
