"""Keeps the ladder going within its share of a processor."""

import time

from django.conf import settings
from django.utils import timezone

from accounts.caches import fleeting
from games.bots import helper
from games.bots.roster import CAN_SEARCH
from games.ladder import challenges, rounds, standings
from games.models import Review

_TURN = "ladder:turn"
_RESTING_UNTIL = "ladder:resting-until"
_SECONDS_A_TURN = 1.0
# An estimate for the searches and stored moves of one live game.
_SECONDS_A_CHALLENGE = 0.8


def advance() -> None:
    if not fleeting.add(_TURN, True, helper.LONGEST_START):
        return
    try:
        standings.refit_those_by_order()
        if not settings.LADDER_CPU_PERCENT:
            return
        entries = standings.site_entries()
        challenges.attend(entries)
        if time.time() < fleeting.get(_RESTING_UNTIL, 0) or _is_a_review_waiting():
            return
        started = time.time()
        spent = _SECONDS_A_CHALLENGE * challenges.start_one(entries)
        if not all(map(rounds.is_settled, entries.values())):
            spent += rounds.play_round(entries)
            while spent < _SECONDS_A_TURN and not _is_a_review_waiting():
                spent += rounds.play_round(entries)
            standings.rate()
        fleeting.set(_RESTING_UNTIL, started + spent * 100 / settings.LADDER_CPU_PERCENT, 3600)
    finally:
        fleeting.delete(_TURN)


def _is_a_review_waiting() -> bool:
    """They share a worker. On a busy machine a turn outlasts its rest, and turns would queue up."""
    return CAN_SEARCH and Review.objects.filter(due_at__lte=timezone.now()).exists()
