"""What a puzzle is about. Each theme is a test that the position and its right card pass."""

from collections.abc import Iterator
from enum import StrEnum

from games.engine import Card, State
from games.engine.cards import of_suit, rank_of, suit_of
from games.engine.legality import playable_cards
from games.engine.state import FinishedTrick, winning_play
from games.puzzles.endings.position import Position
from games.puzzles.endings.proof import play


class Theme(StrEnum):
    # You cannot follow suit.
    GIVE_AWAY = "give_away"
    # You follow, with cards both above and below the highest so far.
    OVER_OR_UNDER = "over_or_under"
    # You follow, with cards that are all on one side of it.
    WHAT_TO_KEEP = "what_to_keep"
    # The rest are leads. The right one is sure to be picked up by you.
    PICK_UP = "pick_up"
    # Someone is known to lack the suit of a wrong lead, and nobody that of the right one.
    MISSING_SUIT = "missing_suit"
    # The right one is sure to be beaten.
    LOSE_THE_LEAD = "lose_the_lead"
    # The right one keeps back a lower card of its suit.
    WAY_OUT = "way_out"
    # The right one is your lowest of its suit.
    LEAD_LOW = "lead_low"


def theme_of(position: Position, right: Card) -> Theme:
    if position.trick:
        top = winning_play(position.trick, first_trick=False).card
        if suit_of(right) != suit_of(top):
            return Theme.GIVE_AWAY
        sides = {rank_of(card) > rank_of(top) for card in position.playable}
        return Theme.OVER_OR_UNDER if len(sides) == 2 else Theme.WHAT_TO_KEEP
    ends = [end for deal in position.deals() for end in _ends(position.state(deal), right)]
    if all(end.picked_up and end.winner == position.seat for end in ends):
        return Theme.PICK_UP
    lacked = position.lacked
    if suit_of(right) not in lacked and lacked & set(map(suit_of, position.hand)):
        return Theme.MISSING_SUIT
    if all(end.winner != position.seat for end in ends):
        return Theme.LOSE_THE_LEAD
    is_lowest = right == of_suit(position.hand, suit_of(right))[0]
    return Theme.LEAD_LOW if is_lowest else Theme.WAY_OUT


def _ends(state: State, card: Card) -> Iterator[FinishedTrick]:
    """Every way in which the trick can end."""
    state = play(state, card)[0]
    if state.trick:
        for reply in playable_cards(state)[0]:
            yield from _ends(state, reply)
    elif state.last_trick:
        yield state.last_trick
