"""Chooses the one fact to tell. With none to tell, the answer is None."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from games.bots.reasons.claims import Reason, Why
from games.bots.reasons.dangers import contrasts, dangers, drawbacks_for_two
from games.bots.reasons.merits import merits, merits_of_taking, standing
from games.bots.reasons.situation import Situation
from games.engine import Action, Card, Event, SeatView

_Facts = Callable[[Situation, Card], Iterator[Reason]]
# True of the better card alone, and yet no reason to prefer it.
_NO_CONTRAST = (Why.HIGHEST_DUCK, Why.NO_VOID_SHOWN, Why.CANNOT_ESCAPE, Why.SHEDS_ITS_BEST)


def reason_for(view: SeatView, history: Sequence[Event], choice: Card | Action) -> Reason | None:
    """For a hint: a playable card, or asking for or taking the next hand."""
    now = Situation(view, history)
    if isinstance(choice, Action):
        return next(merits_of_taking(now), None)
    if len(view.playable) == 1:
        return Reason(Why.ONLY_CARD, choice)
    return next(chain(merits(now, choice), standing(now, choice)), None)


def reason_against(
    view: SeatView, history: Sequence[Event], played: Card, better: Card
) -> Reason | None:
    """For a verdict: a fact about one of two playable cards that is not true of the other."""
    now = Situation(view, history)

    def only_of(card: Card, other: Card, facts: _Facts) -> Iterator[Reason]:
        shared = {_kind(reason) for reason in facts(now, other)}
        return (reason for reason in facts(now, card) if _kind(reason) not in shared)

    found = chain(
        only_of(played, better, dangers),
        (each for each in only_of(better, played, merits) if each.why not in _NO_CONTRAST),
        only_of(played, better, drawbacks_for_two),
        contrasts(now, better, played),
    )
    return next(found, None)


def _kind(reason: Reason) -> Why:
    alike = {
        Why.SUIT_IS_GONE: Why.SURE_PICKUP,
        Why.LED_BACK: Why.LETS_AWAY,
        Why.KEEPS_THE_LEAD: Why.LETS_AWAY,
        Why.TOO_FEW_OUT: Why.VOID_BEHIND,
    }
    return alike.get(reason.why, reason.why)
