"""Stopping a game's clock, and starting it again where it stood."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.live import holdups, pacing, play
from games.live.changes import changing_table
from games.live.table import ChangingTable, Deal
from games.models import Game

# A forgotten pause would hold up a tournament, or keep four people out of the queue.
LONGEST_PAUSE = timedelta(minutes=30)
_LEAST_TIME_BACK = timedelta(seconds=5)
_FIELDS = [
    "paused_at",
    "is_paused_by_host",
    "pause_asked_by",
    "time_left",
    "deadline",
    "wake_at",
    "resumes_at",
    "nudged_at",
]


def pause(deal: Deal, *, by_host: bool = False) -> None:
    """A moderator may take over the host's pause."""
    game, now = deal.game, timezone.now()
    if not game.paused_at:
        game.time_left = game.deadline - now if game.deadline else None
    game.paused_at, game.is_paused_by_host, game.pause_asked_by = now, by_host, None
    game.deadline = game.wake_at = game.nudged_at = None
    game.save(update_fields=_FIELDS)


def resume(table: ChangingTable, deal: Deal) -> None:
    game, now = deal.game, timezone.now()
    if game.time_left is not None:
        game.deadline = now + max(game.time_left, _LEAST_TIME_BACK)
    game.resumes_at = now
    game.wake_at = pacing.wake_time(table, deal)
    game.paused_at, game.time_left, game.is_paused_by_host = None, None, False
    game.save(update_fields=_FIELDS)
    table.tell_everyone(gettext_noop("The game goes on."), inline=False)
    play.move_for_leaver(table, deal)


def end_forgotten_pauses() -> None:
    now = timezone.now()
    hosts_limit = timedelta(minutes=pacing.HOSTS_PAUSE_MINUTES)
    hosts = Q(is_paused_by_host=True, paused_at__lte=now - hosts_limit)
    forgotten = Game.objects.filter(hosts | Q(paused_at__lte=now - LONGEST_PAUSE), finished_at=None)
    for room_id, paused_at in forgotten.values_list("room", "paused_at"):
        with holdups.unless_stuck(), changing_table(room_id) as table:
            if (deal := table.running) and deal.game.paused_at == paused_at:
                resume(table, deal)
