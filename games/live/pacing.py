"""When things happen at a table: pauses for reading, bots' thinking time, and the turn clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.preferences import BotPace
from games.engine import Happened, Phase
from games.live.table import ChangingTable, Deal, LiveTable
from games.models import Controller, Player

# The clock of a bot account, whatever the room's own.
REMOTE_SECONDS = 10
# How long a ranked game waits, once it is their turn, for someone whose table has not loaded.
ARRIVAL_SECONDS = 60
# Long enough for someone who has come back to take their seat before its next card is played.
_STAND_IN_SECONDS = 3.0
# With no timer: from the start of a turn to a nudge, and from there to calling in a bot.
NUDGE_AFTER_SECONDS = 20
HAND_OVER_AFTER_SECONDS = 40
# Well short of the time after which someone who has put their phone away leaves the room.
HOSTS_PAUSE_MINUTES = 15
DEAL_SECONDS = 1.6
# Players are still on their way from the queue page.
_RANKED_DEAL_SECONDS = 5.0
TRICK_SECONDS = {Happened.WON_TRICK: 2.0, Happened.PICKED_UP: 3.0, Happened.STALEMATE: 3.0}
THINKING_SECONDS = {BotPace.QUICK: 0.35, BotPace.NORMAL: 0.9, BotPace.SLOW: 2.6}
# These stop neither play nor the clock.
_ASIDES = {Happened.OFFERED, Happened.DECLINED}
_TIMES = ["resumes_at", "wake_at", "deadline", "time_left", "nudged_at"]


def server_seat(deal: Deal) -> int | None:
    """The seat that the server must move for next: one that draws, or a bot."""
    state = deal.state
    if state.outcome:
        return None
    if state.offer_from is not None:
        (other,) = state.clockwise_from(state.offer_from)
        if deal.players[other].is_bot:
            return other
    is_a_bots = deal.to_move in (Controller.SITE_BOT, Controller.STAND_IN)
    return state.turn if is_a_bots or state.phase is Phase.DRAW else None


def is_deserted(table: LiveTable, deal: Deal) -> bool:
    """Whether it is a stand-in's turn with nobody there to play on for, so that the game waits."""
    if deal.to_move is not Controller.STAND_IN or not table.room.kind.is_hosted:
        return False
    if any(deal.players[seat].controller is Controller.PERSON for seat in deal.state.still_in):
        return False
    absent = {player.member_id for player in deal.players if player.has_stand_in}
    return not any(person.online and person.pk not in absent for person in table.people_here)


def is_unwatched(table: LiveTable, turned_away: int | None = None) -> bool:
    """Whether the site's bots are playing on for nobody, so that there is no pace to keep."""
    deal, room = table.running, table.room
    if not deal or deal.game.paused_at or room.kind.counts_bots_results:
        return False
    still_in = (deal.players[seat] for seat in deal.state.still_in)
    is_watched = any(
        person.online and person.user_id != turned_away for person in table.people_here
    )
    finished_with = (Controller.SITE_BOT, Controller.NOBODY)
    return not is_watched and all(player.controller in finished_with for player in still_in)


def reschedule(table: ChangingTable, deal: Deal) -> None:
    """Set the game's times after the moves in `table.steps`."""
    game = deal.game
    kinds = {event.kind for step in table.steps for event in step.events}
    pauses = [TRICK_SECONDS.get(kind, 0) for kind in kinds]
    if table.just_dealt:
        pauses.append(_RANKED_DEAL_SECONDS if game.is_ranked else DEAL_SECONDS)
    table.pause = max(pauses) * _pause_factor(table)
    game.resumes_at = max(timezone.now(), game.resumes_at) + timedelta(seconds=table.pause)
    game.wake_at = wake_time(table, deal)
    if table.just_dealt or kinds - _ASIDES:
        game.deadline, game.nudged_at = _deadline(table, deal), None


def restart_turn(table: ChangingTable, deal: Deal) -> None:
    """The seat to move has changed hands, or its player has arrived."""
    game, now = deal.game, timezone.now()
    game.resumes_at, game.nudged_at = max(now, game.resumes_at), None
    deadline = _deadline(table, deal)
    if game.paused_at:
        game.time_left = deadline - now if deadline else None
    else:
        game.wake_at, game.deadline = wake_time(table, deal), deadline
    game.save(update_fields=_TIMES)


def wake_time(table: LiveTable, deal: Deal) -> datetime | None:
    if server_seat(deal) is None or is_deserted(table, deal):
        return None
    seconds = _thinking_seconds(table)
    if deal.to_move is Controller.STAND_IN:
        seconds = max(seconds, _STAND_IN_SECONDS * _pause_factor(table))
    return deal.game.resumes_at + timedelta(seconds=seconds)


def awaits_a_move(deal: Deal) -> bool:
    return deal.state.phase not in (Phase.DRAW, Phase.OVER) and deal.to_move.is_awaited


def turn_seconds(table: LiveTable, deal: Deal) -> int:
    if deal.mover.is_on_the_way:
        return ARRIVAL_SECONDS
    return REMOTE_SECONDS if deal.to_move is Controller.OUTSIDE_BOT else table.room.turn_seconds


def reserve_of(table: LiveTable, player: Player) -> timedelta:
    """What is left of it, not counting any that is being used on this turn."""
    if player.is_bot or player.is_on_the_way or not table.room.turn_seconds:
        return timedelta()
    return timedelta(seconds=table.room.reserve_seconds) - player.reserve_used


def time_allowed(table: LiveTable, deal: Deal) -> timedelta:
    return timedelta(seconds=turn_seconds(table, deal)) + reserve_of(table, deal.mover)


def _deadline(table: LiveTable, deal: Deal) -> datetime | None:
    if not (awaits_a_move(deal) and turn_seconds(table, deal)):
        return None
    # A bot account is asked only after the usual thinking time, so that people can keep up.
    lead_in = _thinking_seconds(table) if deal.to_move is Controller.OUTSIDE_BOT else 0
    return deal.game.resumes_at + timedelta(seconds=lead_in) + time_allowed(table, deal)


def _pause_factor(table: LiveTable) -> float:
    return 0 if table.room.kind.is_unattended else settings.TABLE_PAUSE_FACTOR


def _thinking_seconds(table: LiveTable) -> float:
    assert table.deal is not None
    paces = [
        THINKING_SECONDS[BotPace(member.user.bot_pace)]
        for member in table.people_here
        if member.user and table.deal.seat_of(member) is not None
    ]
    if table.room.is_by_ear:
        paces.append(THINKING_SECONDS[BotPace.SLOW])
    seconds: float = max(paces, default=THINKING_SECONDS[BotPace.NORMAL])
    return seconds * _pause_factor(table)
