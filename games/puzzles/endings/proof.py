"""Proves which cards get away for certain, and finds the line that punishes each of the others."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from games.engine import Action, Card, Event, Move, Phase, State, TakeCards, apply
from games.engine.cards import Cards
from games.engine.legality import playable_cards
from games.puzzles.endings.position import Deal, Position
from games.puzzles.endings.search import Goal, Search, TooLargeError

MOST_IN_HAND = 6
MOST_IN_PLAY = 16
MOST_DEALS = 120
# A right card must get away within the first, and a wrong one lose within the second.
TRICKS_TO_GET_AWAY = 6
TRICKS_TO_LOSE = 8
MOST_POSITIONS = 2500


class Line(NamedTuple):
    """One deal that fits, and its cards from the solver's own until they get away or lose."""

    deal: Deal
    cards: Cards


class Proof(NamedTuple):
    """`right` cards get away within so many `tricks`. There is a line for every playable card."""

    right: Cards
    tricks: int
    lines: Mapping[Card, Line]


def is_short(position: Position) -> bool:
    in_play = sum(position.counts) + len(position.trick)
    return len(position.hand) <= MOST_IN_HAND and in_play <= MOST_IN_PLAY


def prove(position: Position, *, only_one: bool = True) -> Proof | None:
    """None unless every card is settled, some each way, within the limits above.

    A wrong card is one for which a single deal lets the others make the solver lose, even if the
    solver could see it. That is more than failing to be certain, and it can be shown as one line.
    """
    may_be_taken = position.rules.take_cards is TakeCards.FREE and len(position.others) > 1
    if may_be_taken or not is_short(position):
        return None
    states = [position.state(deal) for deal in islice(position.deals(), MOST_DEALS + 1)]
    if len(states) > MOST_DEALS:
        return None
    try:
        return _prove(position, states, 1 if only_one else len(position.playable) - 1)
    except TooLargeError:
        return None


def _prove(position: Position, states: list[State], most_right: int) -> Proof | None:
    escape = Search(position.rules, position.seat, Goal.AWAY, MOST_POSITIONS)
    right: list[Card] = []
    for card in position.playable:
        right += [card] * escape.forces(states, card, TRICKS_TO_GET_AWAY)
        if len(right) > most_right:
            return None
    if not right:
        return None
    ruin = Search(position.rules, position.seat, Goal.LOSS, MOST_POSITIONS)
    lines = {}
    for card in position.playable:
        if card not in right:
            if not (line := _punishment(ruin, states, card)):
                return None
            lines[card] = line
    lines |= {card: _played_out(escape, states, card, is_right=True) for card in right}
    tricks = max(_tricks_needed(escape, states, card) for card in right)
    return Proof(tuple(right), tricks, {card: lines[card] for card in position.playable})


def _punishment(ruin: Search, states: list[State], card: Card) -> Line | None:
    """The quickest, in any deal."""
    for tricks in range(1, TRICKS_TO_LOSE + 1):
        for state in states:
            if ruin.forces([state], card, tricks):
                return _played_out(ruin, [state], card, is_right=False)
    return None


def _tricks_needed(
    search: Search, states: Sequence[State], card: Card, most: int = TRICKS_TO_LOSE
) -> int:
    """One more than the most, if they are not enough."""
    return next((n for n in range(1, most + 1) if search.forces(states, card, n)), most + 1)


def _played_out(search: Search, states: list[State], card: Card, *, is_right: bool) -> Line:
    """The side that can force its way hurries, and the other holds out for as long as it can."""
    me, cards = states[0].turn, []
    tricks = _tricks_needed(search, states, card)
    games = [(state.hands, state) for state in states]
    while True:
        cards.append(card)
        games = [(deal, play(now, card)[0]) for deal, now in games if card in _choices(now)]
        deal, state = games[0]
        if state.outcome or not state.is_in(me):
            return Line(deal, tuple(cards))
        tricks -= not state.trick
        fitting: dict[Card, list[State]] = {}
        for _, now in games:
            for choice in _choices(now):
                fitting.setdefault(choice, []).append(now)
        hurries = (state.turn == me and state.phase is Phase.PLAY) == is_right
        needed = {c: _tricks_needed(search, fitting[c], c, tricks) for c in fitting}
        card = (min if hurries else max)(needed, key=needed.__getitem__)


def _choices(state: State) -> Cards:
    return state.drawable if state.phase is Phase.DRAW else playable_cards(state)[0]


def play(state: State, card: Card) -> tuple[State, tuple[Event, ...]]:
    """The seat to move plays a card, which it first draws if it has the power."""
    events: tuple[Event, ...] = ()
    if state.phase is Phase.DRAW:
        state, events = apply(state, Move(state.turn, Action.DRAW, (card,)))
    state, more = apply(state, Move(state.turn, Action.PLAY, (card,)))
    return state, events + more
