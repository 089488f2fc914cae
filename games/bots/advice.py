"""A player who goes by the strategy page, and for each piece of advice one who ignores only that.

Each can be named in the arena, as in `games.bots.advice:never_ducks`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.bots.memory import Memory, recall
from games.engine import Card, Event, SeatView
from games.engine.cards import Cards, of_suit, rank_of, suit_of

# With so many cards of a suit in other hands, each player probably has one.
_PLENTY = 7


@dataclass(frozen=True)
class Player:
    opens_high: bool = True
    sheds_high_early: bool = True
    ducks: bool = True
    ducks_closely: bool = True
    watches_voids: bool = True
    counts_suits: bool = True
    leads_low_late: bool = True
    throws_high: bool = True

    def __call__(self, view: SeatView, history: Sequence[Event], rng: Random) -> Card:
        # In no order of suits, so that two of these do not pass the same cards round for ever.
        cards = tuple(sorted(view.playable, key=lambda card: rank_of(card) + rng.random()))
        if len(cards) == 1 or view.first_trick:
            return cards[-1 if self.opens_high else 0]
        if view.winning and suit_of(cards[0]) != suit_of(view.winning.card):
            return max(cards, key=lambda card: self._worth_throwing(view, card))
        memory = recall(view, history)
        if view.winning is None:
            return self._lead(view, memory, cards)
        if self._is_safe(view, memory, suit_of(cards[0])):
            if self.sheds_high_early:
                return cards[-1]
        elif view.yet_to_play and not self.ducks:
            return cards[-1]
        under = [card for card in cards if rank_of(card) < rank_of(view.winning.card)]
        if under:
            return under[-1 if self.ducks_closely else 0]
        return cards[0] if view.yet_to_play else cards[-1]

    def _worth_throwing(self, view: SeatView, card: Card) -> int:
        rank = rank_of(card) if self.throws_high else -rank_of(card)
        return rank - self._length(view, card)

    def _length(self, view: SeatView, card: Card) -> int:
        return 2 * len(of_suit(view.hand, suit_of(card)))

    def _lead(self, view: SeatView, memory: Memory, cards: Cards) -> Card:
        followed = [card for card in cards if not self._is_lacked(view, memory, suit_of(card))]
        safe = [card for card in followed if self._is_safe(view, memory, suit_of(card))]
        if safe and self.sheds_high_early:
            return max(safe, key=lambda card: rank_of(card) - self._length(view, card))
        return (followed or cards)[0 if self.leads_low_late or safe else -1]

    def _is_lacked(self, view: SeatView, memory: Memory, suit: str) -> bool:
        return self.watches_voids and any(
            suit in memory.voids[seat] and not of_suit(tuple(memory.known[seat]), suit)
            for seat in view.yet_to_play
        )

    def _is_safe(self, view: SeatView, memory: Memory, suit: str) -> bool:
        held = (*memory.unseen, *(card for seat in view.others_in for card in memory.known[seat]))
        is_plentiful = len(of_suit(held, suit)) >= _PLENTY - len(view.trick)
        is_likely_followed = is_plentiful or not self.counts_suits
        return is_likely_followed and not self._is_lacked(view, memory, suit)


by_the_book = Player()
opens_low = Player(opens_high=False)
hoards_high_cards = Player(sheds_high_early=False)
never_ducks = Player(ducks=False)
ducks_with_the_lowest = Player(ducks_closely=False)
forgets_voids = Player(watches_voids=False)
counts_nothing = Player(counts_suits=False)
leads_high_late = Player(leads_low_late=False)
throws_low = Player(throws_high=False)
