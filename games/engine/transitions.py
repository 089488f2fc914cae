"""`apply` takes a state and a move, and gives the next state or refuses."""

from collections.abc import Callable
from dataclasses import replace

from games.engine.cards import suit_of
from games.engine.events import Event, Happened
from games.engine.legality import refusal_of
from games.engine.moves import Action, Move
from games.engine.refusals import IllegalMoveError
from games.engine.settling import (
    continue_trick,
    end_game,
    end_trick,
    get_away,
    pass_lead,
    with_hand,
)
from games.engine.state import Ending, Phase, Play, State


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    """The state after `move`, and what the table saw. Raises `IllegalMoveError`."""
    if refusal := refusal_of(state, move):
        raise IllegalMoveError(refusal)
    events: list[Event] = []
    return _TRANSITIONS[move.action](state, move, events), tuple(events)


def _play(state: State, move: Move, events: list[Event]) -> State:
    leading = not state.trick
    if state.phase is Phase.LEAD_DRAWN:
        state = replace(state, lead_was_drawn=True)
    state = with_hand(state, move.seat, set(state.hands[move.seat]) - {move.card})
    state = replace(state, trick=(*state.trick, Play(move.seat, move.card)))
    if not state.first_trick and suit_of(move.card) != suit_of(state.trick[0].card):
        events.append(Event(Happened.TOCHOO, move.seat, move.cards))
        return end_trick(state, events, tochoo=True)
    events.append(Event(Happened.LED if leading else Happened.PLAYED, move.seat, move.cards))
    return continue_trick(state, move.seat, events)


def _draw(state: State, move: Move, events: list[Event]) -> State:
    events.append(Event(Happened.DREW, move.seat))
    return replace(
        with_hand(state, move.seat, move.cards),
        discards=tuple(card for card in state.discards if card != move.card),
        draws=tuple(count + (seat == move.seat) for seat, count in enumerate(state.draws)),
        phase=Phase.LEAD_DRAWN,
    )


def _ask(state: State, move: Move, events: list[Event]) -> State:
    asked = state.clockwise_from(move.seat)[0]
    events.append(Event(Happened.ASKED, move.seat, other=asked))
    return replace(state, turn=asked, phase=Phase.ANSWER, leader_has_asked=True)


def _give(state: State, move: Move, events: list[Event]) -> State:
    state = _hand_over(state, state.leader, move.seat, events)
    return replace(state, turn=state.leader, phase=Phase.PLAY)


def _refuse(state: State, move: Move, events: list[Event]) -> State:
    events.append(Event(Happened.REFUSED, move.seat, other=state.leader))
    return replace(state, turn=state.leader, phase=Phase.PLAY)


def _take(state: State, move: Move, events: list[Event]) -> State:
    state = _hand_over(state, move.seat, state.clockwise_from(move.seat)[0], events)
    return pass_lead(state, state.leader)


def _hand_over(state: State, taker: int, giver: int, events: list[Event]) -> State:
    events.append(Event(Happened.TOOK_HAND, taker, other=giver))
    state = with_hand(state, taker, state.hands[taker] + state.hands[giver])
    return get_away(with_hand(state, giver, ()), [giver], events)


def _offer(state: State, move: Move, events: list[Event]) -> State:
    events.append(Event(Happened.OFFERED, move.seat))
    offered = (*state.offered_this_trick, move.seat)
    return replace(state, offer_from=move.seat, offered_this_trick=offered)


def _accept(state: State, move: Move, events: list[Event]) -> State:
    (loser,) = state.clockwise_from(move.seat)
    events.append(Event(Happened.SURRENDERED, loser))
    return end_game(state, loser, Ending.SURRENDER, events)


def _decline(state: State, move: Move, events: list[Event]) -> State:
    events.append(Event(Happened.DECLINED, move.seat))
    return replace(state, offer_from=None)


def _drop(state: State, move: Move, events: list[Event]) -> State:
    events.append(Event(Happened.DROPPED, move.seat))
    others = state.clockwise_from(move.seat)
    receivers = [seat for seat in others if state.hands[seat]]
    if len(others) == 1 or not receivers:
        return end_game(state, move.seat, Ending.DROP, events)
    for offset, seat in enumerate(receivers):
        state = with_hand(state, seat, state.hands[seat] + move.cards[offset :: len(receivers)])
    state = replace(
        with_hand(state, move.seat, ()), dropped=(*state.dropped, move.seat), pickups_in_a_row=0
    )
    if state.trick:
        return continue_trick(state, move.seat, events)
    return pass_lead(state, move.seat)


_TRANSITIONS: dict[Action, Callable[[State, Move, list[Event]], State]] = {
    Action.PLAY: _play,
    Action.DRAW: _draw,
    Action.ASK: _ask,
    Action.GIVE: _give,
    Action.REFUSE: _refuse,
    Action.TAKE: _take,
    Action.OFFER: _offer,
    Action.ACCEPT: _accept,
    Action.DECLINE: _decline,
    Action.DROP: _drop,
}
