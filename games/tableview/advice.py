"""What the coach says during a lesson."""

from typing import TypedDict

from games.engine import Action, Happened, Phase, SeatView
from games.engine.cards import suit_of
from games.tableview.messages import Message, message
from games.tableview.sight import Sight


class Advice(TypedDict):
    # Where the lesson stands, and what to do on this turn.
    point: list[Message]
    tip: Message | None


def advice_of(sight: Sight, slug: str, point: Happened, *, met_the_point: bool) -> Advice:
    """`point` is what the learner is to do. The opening stays until they have."""
    view = sight.view

    def said(key: str) -> Message:
        return message(f"lesson.{key}", tochoo=sight.manner.tochoo_word)

    # The other lessons' points come whatever card is played.
    passed_it_by = point is Happened.TOOK_HAND and not met_the_point
    if not view.is_playing:
        closing = "missed" if passed_it_by else f"{slug}.moral"
        return {"point": [said("over"), said(closing)], "tip": None}
    tip = said(f"tip.{name}") if (name := _tip(view)) else None
    if met_the_point or (passed_it_by and len(view.others_in) == 1):
        return {"point": [said("play_on")], "tip": tip}
    return {"point": [said(f"{slug}.opening")], "tip": None if Action.ASK in view.actions else tip}


def _tip(view: SeatView) -> str:
    if view.turn != view.seat or view.phase is Phase.DRAW:
        return ""
    if view.phase is Phase.LEAD_DRAWN:
        return "drawn"
    if view.trick and suit_of(view.playable[0]) != suit_of(view.trick[0].card):
        return "last_tochoo" if len(view.hand) == 1 else "tochoo"
    if len(view.hand) == 1:
        return "last"
    if not view.trick:
        return "lead"
    return "only" if len(view.playable) == 1 else "follow"
