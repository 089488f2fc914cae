"""Time beyond the turn timer, of which each person has so much for a whole game.

A deadline is the end of the turn and the reserve together. So a pause or an outage, which moves
the deadline, cannot eat into a reserve, and nothing is stored unless some of one was used.
"""

from datetime import timedelta

from django.utils import timezone

from games.live import outages, pacing
from games.live.table import ChangingTable, Deal


def charge(table: ChangingTable, deal: Deal) -> None:
    """The clock of the seat to move is about to stop."""
    if deal.game.deadline is None:
        return
    left = max(deal.game.deadline - timezone.now(), timedelta())
    used = pacing.reserve_of(table, deal.mover) - left
    # A move that was held up by an outage may come in before the clocks are started afresh.
    if used > timedelta() and not outages.is_in_one(table):
        deal.mover.reserve_used += used
        deal.mover.save(update_fields=["reserve_used"])
