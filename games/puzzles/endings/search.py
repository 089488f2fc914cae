"""Exact search of an ending, on bit masks.

It plays a set of deals at once. The solver's seat must choose one card for all the deals that are
left, so it cannot peek; another seat may play whatever is legal in any of them, which leaves only
those. The others play together against the solver, and so does the luck of the draw.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from games.engine import Card, Phase, Power, Rules, State, TakeCards
from games.engine.cards import PACK, RANKS
from games.engine.rules import MAX_DRAWS
from games.engine.state import cards_in, winning_play

_BIT = {card: 1 << index for index, card in enumerate(PACK)}
_WIDTH = len(PACK)
_ALL = (1 << _WIDTH) - 1
_SUIT = {
    bit: ((1 << len(RANKS)) - 1) << index // len(RANKS) * len(RANKS)
    for index, bit in enumerate(_BIT.values())
}

# A deal is one number, with a pack's width of bits for each seat.
_Deals = tuple[int, ...]
# The seats still in, beginning with the leader.
_Order = tuple[int, ...]
_Draws = tuple[int, ...]


class Goal(Enum):
    # The solver gets away, even if the others hand each other their cards where the rules let them.
    AWAY = auto()
    # The solver loses, with no hand taken.
    LOSS = auto()


class TooLargeError(Exception):
    pass


class Search:
    """Whether a goal can be forced within so many tricks. It knows nothing of stalemates."""

    def __init__(self, rules: Rules, seat: int, goal: Goal, most_positions: int) -> None:
        self._rules, self._me, self._left = rules, seat, most_positions
        self._wants_away = goal is Goal.AWAY
        self._others_ask = self._wants_away and rules.take_cards is TakeCards.ASK
        self._fails_in: dict[object, int] = {}
        self._works_in: dict[object, int] = {}

    def forces(self, states: Sequence[State], card: Card, tricks: int) -> bool:
        """Once the seat to move has played, or drawn and led, a card that it can in all `states`.
        They differ only in the hidden cards. Raises `TooLargeError`."""
        state = states[0]
        deals = tuple(
            sum(_mask(hand) << _WIDTH * seat for seat, hand in enumerate(each.hands))
            for each in states
        )
        bit, is_drawn = _BIT[card], state.lead_was_drawn or state.phase is not Phase.PLAY
        draws = state.draws
        if state.phase is Phase.DRAW:
            draws = _one_more(draws, state.turn)
        else:
            deals = tuple(deal ^ bit << _WIDTH * state.turn for deal in deals)
        leader = state.trick[0].seat if state.trick else state.turn
        order = (leader, *state.clockwise_from(leader))
        top = winning_play(state.trick, first_trick=False) if state.trick else None
        return self._played(
            deals,
            order,
            draws,
            tricks,
            is_drawn,
            len(state.trick),
            _mask(cards_in(state.trick)),
            _BIT[top.card] if top else 0,
            top.seat if top else leader,
            bit,
        )

    def _trick(self, deals: _Deals, order: _Order, draws: _Draws, tricks: int, pile: int) -> bool:
        """A new trick. With a `pile`, the leader has the power and draws from it."""
        if tricks < self._fewest_tricks(deals[0], order, draws):
            return False
        key = deals, order, draws, pile
        if tricks <= self._fails_in.get(key, 0):
            return False
        if tricks >= self._works_in.get(key, tricks + 1):
            return True
        self._left -= 1
        if self._left < 0:
            raise TooLargeError
        leader = order[0]
        if pile:
            drawn = _one_more(draws, leader)
            results = (
                self._played(deals, order, drawn, tricks, True, 0, 0, 0, leader, card)
                for card in _bits(pile)
            )
            works = all(results) if self._wants_away else any(results)
        else:
            works = self._turn(deals, order, draws, tricks, False, 0, 0, 0, leader)
            if works and self._others_ask and len(order) > 2 and self._me not in order[:2]:
                given, rest = _handed_over(deals, order[1], leader), (leader, *order[2:])
                works = self._turn(given, rest, draws, tricks, False, 0, 0, 0, leader)
        (self._works_in if works else self._fails_in)[key] = tricks
        return works

    def _fewest_tricks(self, deal: int, order: _Order, draws: _Draws) -> int:
        """A seat sheds one card a trick at most, and can lose by drawing only with none."""
        me, mine, most, soonest = self._me, 0, 0, _WIDTH
        for seat in order:
            size = (deal >> _WIDTH * seat & _ALL).bit_count()
            by_draws = size + (1 if self._rules.shoot_out else max(1, MAX_DRAWS - draws[seat]))
            if seat == me:
                mine = size if self._wants_away else by_draws
            else:
                most, soonest = max(most, size), min(soonest, by_draws)
        return max(1, min(mine, soonest if self._wants_away else most))

    def _turn(
        self,
        deals: _Deals,
        order: _Order,
        draws: _Draws,
        tricks: int,
        is_drawn: bool,
        played: int,
        table: int,
        top: int,
        winner: int,
    ) -> bool:
        seat = order[played]
        shift, led = _WIDTH * seat, _SUIT[top] if top else 0
        legal = [deal >> shift & led or deal >> shift & _ALL for deal in deals]
        cards = 0
        for each in legal:
            cards |= each
        wanted = (seat == self._me) == self._wants_away
        while cards:
            card = cards & -cards
            cards ^= card
            held = card << shift
            left = tuple([d ^ held for d, may in zip(deals, legal, strict=True) if may & card])
            if wanted == self._played(
                left, order, draws, tricks, is_drawn, played, table, top, winner, card
            ):
                return wanted
        return not wanted

    def _played(
        self,
        deals: _Deals,
        order: _Order,
        draws: _Draws,
        tricks: int,
        is_drawn: bool,
        played: int,
        table: int,
        top: int,
        winner: int,
        card: int,
    ) -> bool:
        """`card` has left its hand, and joins the `table` after so many that were `played`."""
        table |= card
        if top and not card & _SUIT[top]:
            if is_drawn and self._rules.shoot_out and len(order) == 2:
                return self._if_loser_is(order[0])
            picked_up = table << _WIDTH * winner
            deals = tuple([deal | picked_up for deal in deals])
            return self._settled(deals, order, draws, tricks, table, winner)
        if card > top:
            top, winner = card, order[played]
        if played + 1 == len(order):
            return self._settled(deals, order, draws, tricks, table, winner)
        return self._turn(deals, order, draws, tricks, is_drawn, played + 1, table, top, winner)

    def _settled(
        self, deals: _Deals, order: _Order, draws: _Draws, tricks: int, table: int, winner: int
    ) -> bool:
        deal, power, pile = deals[0], self._rules.power, 0
        at = order.index(winner)
        staying = tuple([s for s in order[at:] + order[:at] if deal >> _WIDTH * s & _ALL])
        if winner not in staying and (
            not staying or power is Power.ALWAYS or (power is Power.LAST_TWO and len(order) == 2)
        ):
            staying, pile = (winner, *staying), _ALL & ~table
            for seat in staying:
                pile &= ~(deal >> _WIDTH * seat)
        if self._me not in staying:
            return self._wants_away
        if len(staying) == 1:
            return not self._wants_away
        if power is Power.LAST_TWO and max(draws) >= MAX_DRAWS:
            return self._if_loser_is(draws.index(max(draws)))
        return self._trick(deals, staying, draws, tricks - 1, pile)

    def _if_loser_is(self, seat: int) -> bool:
        return (seat != self._me) == self._wants_away


def _mask(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def _one_more(draws: _Draws, seat: int) -> _Draws:
    return (*draws[:seat], draws[seat] + 1, *draws[seat + 1 :])


def _handed_over(deals: _Deals, giver: int, taker: int) -> _Deals:
    hands = ((deal, deal >> _WIDTH * giver & _ALL) for deal in deals)
    moved = (deal ^ hand << _WIDTH * giver | hand << _WIDTH * taker for deal, hand in hands)
    return tuple(dict.fromkeys(moved))
