"""How likely each opponent is to hold a kind of card, given what can be remembered."""

from dataclasses import dataclass

from games.bots.memory import Memory
from games.engine import SeatView
from games.engine.cards import Cards, of_suit, rank_of

ANY_RANK = range(2, 15)


@dataclass(frozen=True, slots=True)
class Odds:
    view: SeatView
    memory: Memory

    def outstanding(self, suit: str) -> Cards:
        """The cards of a suit that others may hold."""
        known = (card for seat in self.view.others_in for card in self.memory.known[seat])
        return of_suit((*self.memory.unseen, *known), suit)

    def holds_none(self, seat: int, suit: str, ranks: range = ANY_RANK) -> float:
        memory = self.memory
        if any(rank_of(card) in ranks for card in of_suit(memory.known[seat], suit)):
            return 0.0
        if suit in memory.voids[seat]:
            return 1.0
        here = self._unseen_held(seat)
        holders = [
            (self._unseen_held(other), memory.ceilings[other])
            for other in self.view.others_in
            if suit not in memory.voids[other]
        ]
        # Deal the unseen cards in question, one by one, into the places that could hold them.
        # The highest goes first, as it has the fewest.
        chance, dealt = 1.0, 0
        for rank in map(rank_of, reversed(of_suit(memory.unseen, suit))):
            if here and rank in ranks:
                if rank <= memory.ceilings[seat]:
                    places = sum(held for held, ceiling in holders if rank <= ceiling) - dealt
                    if places <= here:
                        return 0.0
                    chance *= (places - here) / places
                dealt += 1
        return chance

    def _unseen_held(self, seat: int) -> float:
        if self.view.counts is None:
            return len(self.memory.unseen) / len(self.view.others_in)
        return self.view.counts[seat] - len(self.memory.known[seat])
