"""A search for a table that is waiting. It raises `HelperError` rather than give a lesser move."""

from collections.abc import Sequence
from random import Random
from typing import cast

from games.bots import DEFAULT_BOT, POLICIES, Chooser, helper
from games.bots.roster import CAN_SEARCH, SEARCHING
from games.engine import Action, Card, Event, SeatView

_SEARCH_SECONDS = 5.0


def needs_search(name: str, view: SeatView) -> bool:
    """Where there is only one thing to do, every bot does it."""
    if name not in SEARCHING or view.actions & {Action.ACCEPT, Action.GIVE}:
        return False
    return len(view.playable) > 1 or bool(view.actions & {Action.ASK, Action.TAKE})


def without_search(name: str) -> Chooser:
    return POLICIES[DEFAULT_BOT if name in SEARCHING else name]


def by_search(name: str, *, effort: float = 1.0, wait: float = 0, patient: bool = False) -> Chooser:
    """It may `wait` for a start. A `patient` one is for games of bots, and gives way to others."""

    def choose(view: SeatView, history: Sequence[Event], rng: Random) -> Card | Action:
        if not CAN_SEARCH:
            raise helper.HelperError("numba is not installed")
        call = (f"games.bots.search.{name}:choose", view, history, Random(rng.getrandbits(64)))
        if patient:
            choice = helper.PATIENT.call(*call, wait=helper.LONGEST_START, limit=60)
        else:
            busy = 2 * _SEARCH_SECONDS
            choice = helper.QUICK.call(*call, effort, wait=wait, busy=busy, limit=_SEARCH_SECONDS)
        return cast("Card | Action", choice)

    return choose
