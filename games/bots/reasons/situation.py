"""What is certain about the trick, for the player whose turn it is."""

from collections.abc import Sequence

from games.bots.knowledge import knowledge_of
from games.engine import Card, Event, Happened, SeatView
from games.engine.cards import Cards, of_suit, rank_of, suit_of
from games.engine.rules import STALEMATE_PICKUPS

_END_A_RUN = (Happened.WON_TRICK, Happened.GOT_AWAY, Happened.DROPPED)


def above(card: Card, cards: Cards) -> Cards:
    return tuple(each for each in of_suit(cards, suit_of(card)) if rank_of(each) > rank_of(card))


def below(card: Card, cards: Cards) -> Cards:
    return tuple(each for each in of_suit(cards, suit_of(card)) if rank_of(each) < rank_of(card))


class Situation:
    def __init__(self, view: SeatView, history: Sequence[Event]) -> None:
        self.view, self.top, self.waiting = view, view.winning, view.yet_to_play
        self.knowledge = knowledge_of(view, history)
        self.seats = self.knowledge.seats
        self.pickups_left = STALEMATE_PICKUPS - _pickups_in_a_row(history)
        self.has_pickups = not view.first_trick and self.pickups_left > 0
        # With two left: the other player, and their hand if it can be worked out.
        first = view.others_in[0]
        is_duel = len(self.seats) == 1 and self.seats[first].is_whole and not view.first_trick
        self.rival = first if is_duel else None
        self.rivals_hand = self.seats[first].known if is_duel else ()

    def rest(self, card: Card) -> Cards:
        return tuple(each for each in self.view.hand if each != card)

    def is_tochoo(self, card: Card) -> bool:
        trick = self.view.trick
        return bool(trick) and not self.view.first_trick and suit_of(card) != suit_of(trick[0].card)

    def is_highest(self, card: Card) -> bool:
        return not self.top or bool(above(self.top.card, (card,)))

    def is_exposed(self, card: Card) -> bool:
        """Whether somebody plays after it while it is highest, in a trick that can be picked up."""
        return self.is_highest(card) and bool(self.waiting) and self.has_pickups

    def is_shed(self, card: Card) -> bool:
        """Whether it is sure not to come back with this trick."""
        return not self.is_exposed(card) or self.all_follow(card)

    def holds(self, seat: int, card: Card) -> bool:
        return bool(of_suit(self.seats[seat].known, suit_of(card)))

    def all_follow(self, card: Card) -> bool:
        return all(self.holds(seat, card) for seat in self.waiting)

    def lacking(self, card: Card, among: Sequence[int]) -> int | None:
        return next((seat for seat in among if suit_of(card) in self.seats[seat].lacks), None)

    def sure_tochoo(self, card: Card) -> int | None:
        """A seat that lacks the suit, and plays before anyone who might beat the card."""
        for seat in self.waiting if self.is_exposed(card) else ():
            if suit_of(card) in self.seats[seat].lacks:
                return seat
            if above(card, self.seats[seat].possible):
                break
        return None

    def sure_beater(self, card: Card) -> int | None:
        """A seat that the trick must reach, and that has only higher cards of the suit."""
        for seat in self.waiting if self.is_exposed(card) else ():
            if not self.holds(seat, card):
                break
            if not below(card, self.seats[seat].possible):
                return seat
        return None

    def out(self, card: Card) -> Cards | None:
        return self.knowledge.all_out(suit_of(card))

    def exits(self, cards: Cards) -> Cards:
        """Those that the rival would have to beat, which is the only way to lose the lead."""
        theirs = self.rivals_hand
        return tuple(card for card in cards if above(card, theirs) and not below(card, theirs))


def _pickups_in_a_row(history: Sequence[Event]) -> int:
    pickups = 0
    for event in reversed(history):
        if event.kind in _END_A_RUN:
            break
        pickups += event.kind is Happened.PICKED_UP
    return pickups
