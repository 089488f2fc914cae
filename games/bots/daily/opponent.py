"""The bot in every other seat of a daily hand. Its play must never change.

Every stored day depends on it. So it shares no code with `steady`, whose ideas it has, and which
is free to improve. It asks only for `random()`, the one method that Python keeps the same in
every version, and uses only arithmetic that every machine rounds alike.
"""

from collections.abc import Sequence
from random import Random

from games.engine import Card, Event, Happened, SeatView
from games.engine.cards import PACK, of_suit, rank_of, suit_of

NAME = "daily"


class _Count:
    """Where the cards may be, by what the table has seen."""

    def __init__(self, view: SeatView, history: Sequence[Event]) -> None:
        assert view.counts is not None
        self.view = view
        self.known: list[set[Card]] = [set() for _ in range(view.players)]
        self.lacks: list[set[str]] = [set() for _ in range(view.players)]
        seen, led = set(view.hand), ""
        for event in history:
            if event.kind in (Happened.LED, Happened.PLAYED, Happened.TOCHOO):
                (card,) = event.cards
                led = suit_of(card) if event.kind is Happened.LED else led
                if suit_of(card) != led:
                    self.lacks[event.seat].add(led)
                self.known[event.seat].discard(card)
                seen.add(card)
            elif event.kind is Happened.PICKED_UP:
                self.known[event.seat].update(event.cards)
            elif event.kind is Happened.TOOK_HAND and event.other is not None:
                self.known[event.seat] |= self.known[event.other]
                self.lacks[event.seat] &= self.lacks[event.other]
        self.unseen = [card for card in PACK if card not in seen]
        self.hidden = {s: max(0, view.counts[s] - len(self.known[s])) for s in view.others_in}

    def ranks_out(self, suit: str) -> list[int]:
        known = (card for seat in self.view.others_in for card in self.known[seat])
        return [rank_of(card) for card in (*self.unseen, *known) if suit_of(card) == suit]

    def has_none(self, seat: int, suit: str, low: int, high: int) -> float:
        """The chance that `seat` holds nothing of this suit from one rank to the other."""
        if any(suit_of(card) == suit and low <= rank_of(card) <= high for card in self.known[seat]):
            return 0.0
        if suit in self.lacks[seat] or not self.hidden[seat]:
            return 1.0
        places = sum(held for other, held in self.hidden.items() if suit not in self.lacks[other])
        chance = 1.0
        for card in self.unseen:
            if chance and suit_of(card) == suit and low <= rank_of(card) <= high:
                chance *= (places - self.hidden[seat]) / places
                places -= 1
        return chance


def choose_card(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
    if len(view.playable) == 1:
        return view.playable[0]
    count = _Count(view, history)
    return max(view.playable, key=lambda card: _worth(count, card) + 0.02 * rng.random())


def _worth(count: _Count, card: Card) -> float:
    view, suit, rank = count.view, suit_of(card), rank_of(card)
    mine, others, top = of_suit(view.hand, suit), count.ranks_out(suit), view.winning
    beats = sum(other < rank for other in others) / len(others) if others else 1
    is_way_out = len(mine) > 1 and card == mine[0]
    if view.first_trick or (top and suit_of(top.card) != suit):
        return beats + 0.02 * rank + 0.8 / len(mine) - 0.8 * is_way_out
    worth = beats + 0.01 * rank + 0.45 / len(mine) - 0.4 * is_way_out
    return worth if top and rank < rank_of(top.card) else worth - _danger(count, suit, rank)


def _danger(count: _Count, suit: str, rank: int) -> float:
    """Of being highest when someone cuts the trick, or else of having to lead."""
    danger, highest, uncut = 0.0, 1.0, 1.0
    for cards, seat in enumerate(count.view.yet_to_play, start=len(count.view.trick) + 2):
        cuts = count.has_none(seat, suit, 2, 14)
        danger += cuts * (highest * (4.4 + 0.6 * cards) - 0.4 * (uncut - highest))
        can_duck = 1 - count.has_none(seat, suit, 2, rank - 1)
        can_beat = 1 - count.has_none(seat, suit, rank + 1, 14)
        highest *= can_duck * (1 - 0.55 * can_beat)
        uncut *= 1 - cuts
    return danger + 0.65 * highest
