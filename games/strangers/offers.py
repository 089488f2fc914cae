"""The way out of a wait, for someone at a public table."""

from enum import StrEnum, auto

from games.engine.rules import MIN_PLAYERS
from games.live.table import LiveTable
from games.models import Member
from games.strangers import dealing

# In the session: the room that Play with people last chose for them.
SEATED_AT = "seated_at"


class Offer(StrEnum):
    DEAL = auto()
    # The deal is another's to make, or a game is on without them.
    ELSEWHERE = auto()


def offer_to(table: LiveTable, member: Member) -> Offer | None:
    if member.only_watching or table.room.closed_at:
        return None
    if table.running:
        return Offer.ELSEWHERE if table.running.seat_of(member) is None else None
    ready = sum(each.online or each.is_bot for each in table.lineup)
    if member.is_in_charge and table.deal and ready >= max(MIN_PLAYERS, len(table.lineup)):
        return None  # They have Play again.
    if dealing.may_deal(table, member):
        return Offer.DEAL
    return None if member.is_in_charge else Offer.ELSEWHERE
