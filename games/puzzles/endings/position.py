"""An ending as one seat knows it, and every deal of the hidden cards that fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.bots.knowledge import knowledge_of
from games.engine import Card, Event, Rules, SeatView, State
from games.engine.cards import PACK, SUITS, Cards, in_pack_order, of_suit, suit_of
from games.engine.state import Trick, cards_in

# Every seat's hand.
Deal = tuple[Cards, ...]


@dataclass(frozen=True, slots=True)
class Position:
    """`seat` is to play. Each seat holds its count of the cards that are `possible` for it."""

    rules: Rules
    seat: int
    possible: tuple[Cards, ...]
    counts: tuple[int, ...]
    away: tuple[int, ...]
    trick: Trick
    draws: tuple[int, ...]
    lead_was_drawn: bool = False

    @property
    def hand(self) -> Cards:
        return self.possible[self.seat]

    @property
    def playable(self) -> Cards:
        following = of_suit(self.hand, suit_of(self.trick[0].card)) if self.trick else ()
        return following or self.hand

    @property
    def others(self) -> tuple[int, ...]:
        """Those who are still in, in the order of play."""
        size = len(self.counts)
        seats = ((self.seat + step) % size for step in range(1, size))
        return tuple(seat for seat in seats if seat not in self.away)

    @property
    def out(self) -> Cards:
        """The cards in other hands."""
        return in_pack_order({card for seat in self.others for card in self.possible[seat]})

    @property
    def gone(self) -> Cards:
        in_play = {*self.hand, *self.out, *cards_in(self.trick)}
        return tuple(card for card in PACK if card not in in_play)

    def holders(self, card: Card) -> tuple[int, ...]:
        return tuple(seat for seat in self.others if card in self.possible[seat])

    @property
    def hidden(self) -> Cards:
        return tuple(card for card in self.out if len(self.holders(card)) > 1)

    @property
    def lacked(self) -> set[str]:
        """The suits of which some other hand is known to have none."""
        held = [set(map(suit_of, self.possible[seat])) for seat in self.others]
        return {suit for suit in SUITS for suits in held if suit not in suits}

    def deals(self) -> Iterator[Deal]:
        def from_seat(seat: int, left: frozenset[Card]) -> Iterator[Deal]:
            if seat == len(self.counts):
                yield ()
                return
            cards = [card for card in self.possible[seat] if card in left]
            later = {card for possible in self.possible[seat + 1 :] for card in possible}
            needed = [card for card in cards if card not in later]
            if (room := self.counts[seat] - len(needed)) < 0:
                return
            for chosen in combinations([card for card in cards if card in later], room):
                hand = in_pack_order([*needed, *chosen])
                yield from ((hand, *rest) for rest in from_seat(seat + 1, left.difference(hand)))

        return from_seat(0, frozenset(self.hand + self.out))

    def state(self, deal: Deal) -> State:
        return State(
            self.rules,
            deal,
            self.gone,
            leader=self.trick[0].seat if self.trick else self.seat,
            turn=self.seat,
            first_trick=False,
            draws=self.draws,
            trick=self.trick,
            lead_was_drawn=self.lead_was_drawn,
            away=self.away,
        )


def position_of(view: SeatView, history: Sequence[Event]) -> Position | None:
    """None unless the seat has a card to choose, and knows just which cards are still in play."""
    if view.seat is None or not view.counts or len(view.playable) < 2:
        return None
    knowledge = knowledge_of(view, history)
    in_hands = sum(view.counts[seat] for seat in view.others_in)
    if view.first_trick or view.dropped or len(knowledge.out) != in_hands:
        return None
    possible = {seat: held.possible for seat, held in knowledge.seats.items()}
    possible[view.seat] = view.hand
    return Position(
        view.rules,
        view.seat,
        tuple(in_pack_order(possible.get(seat, ())) for seat in range(view.players)),
        view.counts,
        tuple(sorted(view.away)),
        view.trick,
        view.draws,
        view.lead_was_drawn,
    )
