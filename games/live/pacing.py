"""When things happen at a table: pauses for reading, bots' thinking time, and the turn clock."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.preferences import BotPace
from games.engine import Happened, Phase
from games.live.table import ChangingTable, Deal, LiveTable
from games.models import Controller

# The clock of a bot account, whatever the room's own.
REMOTE_SECONDS = 10
_DEAL_SECONDS = 1.6
# Players are still on their way from the queue page.
_RANKED_DEAL_SECONDS = 5.0
_TRICK_SECONDS = {Happened.WON_TRICK: 2.0, Happened.PICKED_UP: 3.0, Happened.STALEMATE: 3.0}
_THINKING_SECONDS = {BotPace.QUICK: 0.35, BotPace.NORMAL: 0.9, BotPace.SLOW: 2.6}


def server_seat(deal: Deal) -> int | None:
    """The seat that the server must move for next: one that draws, or a bot."""
    state = deal.state
    if state.outcome:
        return None
    if state.offer_from is not None:
        (other,) = state.clockwise_from(state.offer_from)
        if deal.players[other].is_bot:
            return other
    is_the_servers = state.phase is Phase.DRAW or deal.to_move is Controller.SITE_BOT
    return state.turn if is_the_servers else None


def is_unwatched(table: LiveTable, turned_away: int | None = None) -> bool:
    """Whether the site's bots are playing on for nobody, so that there is no pace to keep."""
    deal, room = table.running, table.room
    if not deal or deal.game.paused_at or room.kind.counts_bots_results:
        return False
    still_in = (deal.players[seat] for seat in deal.state.still_in)
    is_watched = any(person.online and person.user_id != turned_away for person in table.people)
    return not is_watched and not any(player.controller.is_awaited for player in still_in)


def reschedule(table: ChangingTable, deal: Deal) -> None:
    """Set the game's times after the moves in `table.steps`."""
    game, state = deal.game, deal.state
    kinds = {event.kind for step in table.steps for event in step.events}
    pauses = [_TRICK_SECONDS.get(kind, 0) for kind in kinds]
    if table.just_dealt:
        pauses.append(_RANKED_DEAL_SECONDS if game.is_ranked else _DEAL_SECONDS)
    table.pause = max(pauses) * _pause_factor(table)
    game.resumes_at = max(timezone.now(), game.resumes_at) + timedelta(seconds=table.pause)

    game.wake_at = None
    if server_seat(deal) is not None:
        game.wake_at = game.resumes_at + timedelta(seconds=_thinking_seconds(table))

    is_awaited = state.phase not in (Phase.DRAW, Phase.OVER) and deal.to_move.is_awaited
    if not (is_awaited and (seconds := turn_seconds(table, deal))):
        game.deadline = None
    elif table.just_dealt or kinds - {Happened.OFFERED, Happened.DECLINED}:
        # A bot account is asked only after the usual thinking time, so that people can keep up.
        lead_in = _thinking_seconds(table) if deal.to_move is Controller.OUTSIDE_BOT else 0
        game.deadline = game.resumes_at + timedelta(seconds=lead_in + seconds)


def turn_seconds(table: LiveTable, deal: Deal) -> int:
    return REMOTE_SECONDS if deal.to_move is Controller.OUTSIDE_BOT else table.room.turn_seconds


def _pause_factor(table: LiveTable) -> float:
    return 0 if table.room.kind.is_unattended else settings.TABLE_PAUSE_FACTOR


def _thinking_seconds(table: LiveTable) -> float:
    assert table.deal is not None
    paces = [
        _THINKING_SECONDS[BotPace(member.user.bot_pace)]
        for member in table.people
        if member.user and table.deal.seat_of(member) is not None
    ]
    if table.room.is_by_ear:
        paces.append(_THINKING_SECONDS[BotPace.SLOW])
    seconds: float = max(paces, default=_THINKING_SECONDS[BotPace.NORMAL])
    return seconds * _pause_factor(table)
