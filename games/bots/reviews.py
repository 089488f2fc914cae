"""What the coach finds, and the reasons that can be proved from what a player had seen."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.bots.memory import recall
from games.bots.odds import Odds
from games.engine import Card, Event, Happened, SeatView
from games.engine.cards import of_suit, rank_of, suit_of


class Why(Enum):
    SURE_PICKUP = auto()
    SUIT_IS_GONE = auto()
    VOID_BEHIND = auto()
    TOO_FEW_OUT = auto()
    COULD_DUCK = auto()
    COULD_WIN_LEAD = auto()
    LAST_OF_SUIT = auto()
    FREE_TO_SHED = auto()
    EASIER_TO_BEAT = auto()
    SAFER_SUIT = auto()
    KEEP_THE_LOW = auto()
    PLAYED_OUT = auto()


class Reason(NamedTuple):
    why: Why
    seat: int | None = None
    # Cards in other hands: of the suit played, and of the better card's.
    left: tuple[int, int] = (0, 0)


def reason_for(view: SeatView, history: Sequence[Event], played: Card, better: Card) -> Reason:
    odds = Odds(view, recall(view, history))
    left = len(odds.outstanding(suit_of(played))), len(odds.outstanding(suit_of(better)))
    same_suit, higher = suit_of(played) == suit_of(better), rank_of(better) > rank_of(played)
    exposed, better_exposed = _is_exposed(view, played), _is_exposed(view, better)
    # A drawn card can be passed on unseen, and in a stalemate nobody picks up.
    is_plain = not (view.dropped and any(view.draws)) and not _is_near_stalemate(history)
    if exposed and is_plain and (danger := _danger(odds, played)):
        lesser = _danger(odds, better) if better_exposed else None
        if not lesser or (lesser.why is Why.VOID_BEHIND and danger.why is Why.SURE_PICKUP):
            return danger._replace(left=left)
    why = Why.PLAYED_OUT
    if view.winning and same_suit and _beats(view, played) != _beats(view, better):
        if not higher:
            why = Why.COULD_DUCK
        elif not view.yet_to_play:
            why = Why.COULD_WIN_LEAD
    elif not same_suit and len(of_suit(view.hand, suit_of(better))) == 1 < len(
        of_suit(view.hand, suit_of(played))
    ):
        why = Why.LAST_OF_SUIT
    elif not exposed and not better_exposed and higher:
        why = Why.FREE_TO_SHED
    elif exposed and same_suit:
        why = Why.KEEP_THE_LOW if higher else Why.EASIER_TO_BEAT
    elif exposed and is_plain and left[1] > left[0] and not _danger(odds, better):
        why = Why.SAFER_SUIT
    return Reason(why, left=left)


def _beats(view: SeatView, card: Card) -> bool:
    top = view.winning
    return not top or (suit_of(card) == suit_of(top.card) and rank_of(card) > rank_of(top.card))


def _is_exposed(view: SeatView, card: Card) -> bool:
    """Whether a tochoo could follow while this card is on top."""
    return _beats(view, card) and bool(view.yet_to_play) and not view.first_trick


def _danger(odds: Odds, card: Card) -> Reason | None:
    suit, memory = suit_of(card), odds.memory
    out = odds.outstanding(suit)
    if not out:
        return Reason(Why.SUIT_IS_GONE)
    can_be_beaten = False
    for seat in odds.view.yet_to_play:
        unseen = (other for other in memory.unseen if memory.allows(seat, other))
        possible = of_suit((*memory.known[seat], *unseen), suit)
        if suit in memory.voids[seat] and not possible:
            return Reason(Why.VOID_BEHIND if can_be_beaten else Why.SURE_PICKUP, seat)
        can_be_beaten |= any(rank_of(other) > rank_of(card) for other in possible)
    return Reason(Why.TOO_FEW_OUT) if len(out) < len(odds.view.yet_to_play) else None


def _is_near_stalemate(history: Sequence[Event]) -> bool:
    ends = [e.kind for e in history if e.kind in (Happened.WON_TRICK, Happened.PICKED_UP)]
    return len(ends) >= 100 and Happened.WON_TRICK not in ends[-100:]
