"""What follows from a move: a trick ends, players get away, the lead passes, the game ends.

Each function returns the next state and appends what happened to `events`.
"""

from collections.abc import Iterable
from dataclasses import replace

from games.engine.cards import Card, in_pack_order
from games.engine.events import Event, Happened
from games.engine.rules import MAX_DRAWS, STALEMATE_PICKUPS, Power
from games.engine.setup import ace_holder
from games.engine.state import Ending, FinishedTrick, Outcome, Phase, State, cards_in, winning_play


def with_hand(state: State, seat: int, cards: Iterable[Card]) -> State:
    hands = (*state.hands[:seat], in_pack_order(cards), *state.hands[seat + 1 :])
    return replace(state, hands=hands)


def continue_trick(state: State, after: int, events: list[Event]) -> State:
    """Pass the turn on from seat `after`, or end the trick if everyone has played."""
    played = {play.seat for play in state.trick}
    waiting = [seat for seat in state.clockwise_from(after) if seat not in played]
    if waiting:
        return replace(state, turn=waiting[0], phase=Phase.PLAY)
    return end_trick(state, events, tochoo=False)


def end_trick(state: State, events: list[Event], *, tochoo: bool) -> State:
    trick = state.trick
    winner = winning_play(trick, first_trick=state.first_trick).seat
    last_two = len(state.still_in) == 2
    is_shot_out = state.rules.shoot_out and state.lead_was_drawn and tochoo and last_two
    state = _clear_table(state, winner, events, tochoo=tochoo)
    if is_shot_out:
        return end_game(state, trick[0].seat, Ending.SHOOT_OUT, events)

    run_out = [play.seat for play in trick if not state.hands[play.seat]]
    has_power = winner in run_out and (
        state.rules.power is Power.ALWAYS
        or (state.rules.power is Power.LAST_TWO and last_two)
        or len(run_out) == len(state.still_in)
    )
    if has_power:
        run_out.remove(winner)
    state = get_away(state, run_out, events)

    if len(state.still_in) == 1:
        return end_game(state, state.still_in[0], Ending.LAST_IN, events)
    if state.rules.power is Power.LAST_TWO:
        for seat in state.still_in:
            if state.draws[seat] >= MAX_DRAWS:
                return end_game(state, seat, Ending.THIRD_DRAW, events)
    if state.offer_from is not None:
        events.append(Event(Happened.OFFER_LAPSED, state.offer_from))
    state = pass_lead(replace(state, offer_from=None, offered_this_trick=()), winner)
    if has_power:
        events.append(Event(Happened.HAS_POWER, winner))
        return replace(state, phase=Phase.DRAW)
    return state


def _clear_table(state: State, winner: int, events: list[Event], *, tochoo: bool) -> State:
    cards = cards_in(state.trick)
    picked_up = tochoo and state.pickups_in_a_row < STALEMATE_PICKUPS
    if picked_up:
        events.append(Event(Happened.PICKED_UP, winner, cards))
        state = with_hand(state, winner, state.hands[winner] + cards)
    else:
        events.append(Event(Happened.STALEMATE if tochoo else Happened.WON_TRICK, winner, cards))
        state = replace(state, discards=in_pack_order(state.discards + cards))
    return replace(
        state,
        trick=(),
        lead_was_drawn=False,
        last_trick=FinishedTrick(state.trick, winner, tochoo, picked_up),
        first_trick=False,
        pickups_in_a_row=state.pickups_in_a_row + picked_up if tochoo else 0,
    )


def get_away(state: State, seats: list[int], events: list[Event]) -> State:
    if not seats:
        return state
    events.extend(Event(Happened.GOT_AWAY, seat) for seat in seats)
    return replace(state, away=(*state.away, *seats), pickups_in_a_row=0)


def pass_lead(state: State, seat: int) -> State:
    """Give a new lead to `seat`, or to the next player if `seat` is no longer in."""
    if state.first_trick and not state.rules.hide_ace:
        seat = ace_holder(state.hands)
    elif not state.is_in(seat):
        seat = state.clockwise_from(seat)[0]
    return replace(state, leader=seat, turn=seat, phase=Phase.PLAY, leader_has_asked=False)


def end_game(state: State, bhaabi: int, ending: Ending, events: list[Event]) -> State:
    """Everyone else still in gets away, those who played to the trick first."""
    in_order = dict.fromkeys([*(play.seat for play in state.trick), *state.still_in])
    state = get_away(state, [seat for seat in in_order if seat != bhaabi], events)
    events.append(Event(Happened.LOST, bhaabi))
    order = (*state.away, bhaabi, *reversed(state.dropped))
    return replace(state, phase=Phase.OVER, offer_from=None, outcome=Outcome(bhaabi, order, ending))
