"""A bot's move for a table that is waiting. If its search is late or dies, `steady` moves."""

import logging
from collections.abc import Sequence
from random import Random

from games.bots import DEFAULT_BOT, POLICIES, Chooser, helper
from games.bots.roster import CAN_SEARCH, SEARCHING
from games.engine import Action, Card, Event, SeatView

logger = logging.getLogger(__name__)

_WAIT_SECONDS = 1.0
_SEARCH_SECONDS = 2.0


def without_search(name: str) -> Chooser:
    return POLICIES[DEFAULT_BOT if name in SEARCHING else name]


def in_time(name: str, *, wait: float = _WAIT_SECONDS, patient: bool = False) -> Chooser:
    """A `patient` one is for games that no person is in, and gives way to all others."""

    def choose(view: SeatView, history: Sequence[Event], rng: Random) -> Card | Action:
        arguments = (f"games.bots.search.{name}:choose", view, history, Random(rng.getrandbits(64)))
        choice: Card | Action
        try:
            if patient:
                choice = helper.PATIENT.call(*arguments, wait=helper.LONGEST_START, limit=60)
            else:
                choice = helper.QUICK.call(*arguments, wait=wait, limit=_SEARCH_SECONDS)
        except helper.HelperError as error:
            logger.warning("%s moved for %s, whose search failed: %s", DEFAULT_BOT, name, error)
            choice = without_search(name)(view, history, rng)
        return choice

    return choose if name in SEARCHING and CAN_SEARCH else without_search(name)
