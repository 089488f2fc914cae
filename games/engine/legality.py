"""Which moves are legal, and the reason when one is not."""

from games.engine.cards import ACE_OF_SPADES, SPADES, Cards, of_suit, rank_of, suit_of
from games.engine.moves import Action, Move
from games.engine.refusals import MUST_FOLLOW, Refusal
from games.engine.rules import FirstDiscard, TakeCards
from games.engine.state import Phase, State

_HIGHEST_LOW_RANK = 10
_ANSWERS = (Action.GIVE, Action.REFUSE)


def refusal_of(state: State, move: Move) -> Refusal | None:
    """Why `move` is illegal, or None if it is legal."""
    if refusal := refusal_of_action(state, move.seat, move.action):
        return refusal
    hand = state.hands[move.seat]
    if move.action is Action.PLAY:
        if len(move.cards) != 1 or move.card not in hand:
            return Refusal.NOT_HELD
        playable, why_not_others = playable_cards(state)
        return None if move.card in playable else why_not_others
    if move.action is Action.DRAW and (len(move.cards) != 1 or move.card not in state.drawable):
        return Refusal.NOT_DRAWABLE
    if move.action is Action.DROP and sorted(move.cards) != sorted(hand):
        return Refusal.NOT_WHOLE_HAND
    return None


def refusal_of_action(state: State, seat: int, action: Action) -> Refusal | None:
    """Why `seat` may not do this now, whatever the cards. It rests on public facts alone."""
    if state.phase is Phase.OVER:
        return Refusal.GAME_OVER
    if not state.is_in(seat):
        return Refusal.NOT_IN
    if state.phase is Phase.DRAW and action is not Action.DRAW:
        return Refusal.DRAW_FIRST
    if state.phase is Phase.ANSWER and action not in _ANSWERS:
        return Refusal.ANSWER_FIRST
    match action:
        case Action.PLAY | Action.DROP:
            return None if seat == state.turn else Refusal.NOT_YOUR_TURN
        case Action.DRAW:
            return None if (state.phase, state.turn) == (Phase.DRAW, seat) else Refusal.NO_POWER
        case Action.GIVE | Action.REFUSE:
            return None if (state.phase, state.turn) == (Phase.ANSWER, seat) else Refusal.NOT_ASKED
        case Action.ASK | Action.TAKE:
            return _refusal_of_taking(state, seat, action)
        case Action.OFFER:
            return _refusal_of_offer(state, seat)
        case Action.ACCEPT | Action.DECLINE:
            return Refusal.NO_OFFER if state.offer_from in (None, seat) else None


def playable_cards(state: State) -> tuple[Cards, Refusal | None]:
    """The cards that the player to move may play, and why the rest are ruled out."""
    hand = state.hands[state.turn]
    if state.first_trick:
        if not state.trick and not state.rules.hide_ace:
            return (ACE_OF_SPADES,), Refusal.LEAD_THE_ACE
        if spades := of_suit(hand, SPADES):
            return spades, Refusal.FIRST_TRICK_SPADE
    if state.trick:
        led = suit_of(state.trick[0].card)
        if following := of_suit(hand, led):
            return following, MUST_FOLLOW[led]
    if state.first_trick and state.rules.hide_ace:
        low = tuple(card for card in hand if rank_of(card) <= _HIGHEST_LOW_RANK)
        if low:
            return low, Refusal.FIRST_TRICK_LOW
    if state.first_trick and state.rules.first_discard is FirstDiscard.HIGHEST:
        highest = max(map(rank_of, hand))
        return tuple(card for card in hand if rank_of(card) == highest), Refusal.FIRST_TRICK_HIGHEST
    return hand, None


def _refusal_of_taking(state: State, seat: int, action: Action) -> Refusal | None:
    mode = state.rules.take_cards
    if mode is TakeCards.OFF:
        return Refusal.TAKING_IS_OFF
    if mode is TakeCards.ASK and action is Action.TAKE:
        return Refusal.MUST_ASK
    if mode is TakeCards.FREE and action is Action.ASK:
        return Refusal.NEED_NOT_ASK
    if len(state.still_in) == 2:
        return Refusal.TAKE_NEEDS_THREE
    if state.trick:
        return Refusal.TAKE_BETWEEN_TRICKS
    if state.phase is Phase.LEAD_DRAWN:
        return Refusal.DRAWN_CARD_WAITING
    if action is Action.ASK and seat != state.leader:
        return Refusal.ONLY_LEADER_ASKS
    if action is Action.ASK and state.leader_has_asked:
        return Refusal.ALREADY_ASKED
    return None


def _refusal_of_offer(state: State, seat: int) -> Refusal | None:
    if len(state.still_in) != 2:
        return Refusal.SURRENDER_NEEDS_TWO
    if state.offer_from is not None:
        return Refusal.OFFER_STANDS
    if seat in state.offered_this_trick:
        return Refusal.ALREADY_OFFERED
    return None
