"""The rules of Getaway: pure, typed and immutable, with no Django.

>>> from games.engine import Action, Move, Rules, Setup, apply, parse_card, start
>>> hands = [["QH", "5C"], ["2H", "6C"], ["3D", "7C"]]
>>> setup = Setup(Rules(), tuple(tuple(map(parse_card, hand)) for hand in hands), leader=0)
>>> state, events = apply(start(setup), Move(0, Action.PLAY, (parse_card("QH"),)))
>>> apply(state, Move(1, Action.PLAY, (parse_card("6C"),)))
Traceback (most recent call last):
games.engine.refusals.IllegalMoveError: Hearts were led and you hold one.
"""

from games.engine.cards import Card, parse_card
from games.engine.chance import deal, random_draw, shuffled_drop
from games.engine.events import Event, Happened
from games.engine.legality import refusal_of
from games.engine.moves import Action, Move
from games.engine.refusals import IllegalMoveError, Refusal
from games.engine.rules import OPTIONS, PRESETS, FirstDiscard, Power, Rules, TakeCards
from games.engine.setup import ImpossibleDealError, Setup, start
from games.engine.state import Ending, Phase, State
from games.engine.transitions import apply
from games.engine.view import SeatView, view_for

__all__ = [
    "OPTIONS",
    "PRESETS",
    "Action",
    "Card",
    "Ending",
    "Event",
    "FirstDiscard",
    "Happened",
    "IllegalMoveError",
    "ImpossibleDealError",
    "Move",
    "Phase",
    "Power",
    "Refusal",
    "Rules",
    "SeatView",
    "Setup",
    "State",
    "TakeCards",
    "apply",
    "deal",
    "parse_card",
    "random_draw",
    "refusal_of",
    "shuffled_drop",
    "start",
    "view_for",
]
