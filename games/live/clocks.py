"""What a page is told of time: the turn clock, and the waits that a table may put an end to."""

from datetime import datetime, timedelta
from typing import TypedDict

from django.utils import timezone

from games.live import pacing
from games.live.table import Deal, LiveTable
from games.models import Controller, Member
from games.tableview.delays import NO_DELAYS, Delays
from games.tableview.sight import Halt, Sitter


class Clock(TypedDict, total=False):
    """In milliseconds. It is empty when no clock runs."""

    # Until the deadline, and what the seat to move has in a whole turn and in reserve.
    left: int
    turn: int
    reserve: int
    # With no timer: until the person to move can be nudged or, after that, replaced by a bot.
    patience: int


def clock_of(table: LiveTable) -> Clock:
    if (deal := table.running) and deal.game.deadline:
        return {
            "left": _until(deal.game.deadline),
            "turn": pacing.turn_seconds(table, deal) * 1000,
            "reserve": _milliseconds(pacing.reserve_of(table, deal.mover)),
        }
    due_at = patience_ends_at(table) if len(table.people_here) > 1 else None
    return {"patience": _until(due_at)} if due_at else {}


def patience_ends_at(table: LiveTable) -> datetime | None:
    """When the person to move can be nudged or, once they have been, replaced by a bot."""
    room, deal = table.room, table.running
    if room.turn_seconds or not room.kind.is_hosted or not deal or deal.game.paused_at:
        return None
    if not (pacing.awaits_a_move(deal) and deal.to_move is Controller.PERSON):
        return None
    if deal.game.nudged_at:
        return deal.game.nudged_at + timedelta(seconds=pacing.HAND_OVER_AFTER_SECONDS)
    return deal.game.resumes_at + timedelta(seconds=pacing.NUDGE_AFTER_SECONDS)


def is_kept_waiting(table: LiveTable, deal: Deal, member: Member) -> bool:
    """Someone who only watches is not."""
    has_a_stake = (
        member.is_in_charge or deal.player_of(member) is not None or member in table.lineup
    )
    return has_a_stake and deal.mover.member_id != member.pk


def halt_of(table: LiveTable, deal: Deal) -> Halt | None:
    if deal.game.paused_at:
        return Halt.PAUSED
    is_stopped = not (deal.game.wake_at or deal.state.outcome) and pacing.is_deserted(table, deal)
    return Halt.DESERTED if is_stopped else None


def delays_for(table: LiveTable, member: Member) -> Delays:
    deal, asker = table.running, table.asking_for_a_pause
    if not (deal and table.room.kind.is_hosted):
        return NO_DELAYS
    may_be_idle = patience_ends_at(table) is not None
    return Delays(
        may_nudge=may_be_idle and is_kept_waiting(table, deal, member),
        nudged_with=pacing.HAND_OVER_AFTER_SECONDS if may_be_idle and deal.game.nudged_at else 0,
        # Alone and with no timer, one pauses by not playing.
        may_pause=bool(table.room.turn_seconds) or len(table.people_here) > 1,
        is_host=member.is_in_charge,
        pause_asked_by=Sitter(asker.name).named(is_you=asker == member) if asker else None,
        paused_for=pacing.HOSTS_PAUSE_MINUTES if deal.game.is_paused_by_host else 0,
    )


def _until(moment: datetime) -> int:
    return max(0, _milliseconds(moment - timezone.now()))


def _milliseconds(time: timedelta) -> int:
    return round(time.total_seconds() * 1000)
