"""Stopping a game's clock, and starting it again where it stood."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop

from games.live import pacing, play
from games.live.changes import changing_table
from games.live.table import ChangingTable, Deal
from games.models import Game

# A forgotten pause would hold up a tournament, or keep four people out of the queue.
LONGEST_PAUSE = timedelta(minutes=30)
_LEAST_TIME_BACK = timedelta(seconds=5)
_FIELDS = ["paused_at", "time_left", "deadline", "wake_at"]


def pause(deal: Deal) -> None:
    game = deal.game
    game.paused_at = timezone.now()
    game.time_left = game.deadline - game.paused_at if game.deadline else None
    game.deadline = game.wake_at = None
    game.save(update_fields=_FIELDS)


def resume(table: ChangingTable, deal: Deal) -> None:
    game, now = deal.game, timezone.now()
    if game.time_left is not None:
        game.deadline = now + max(game.time_left, _LEAST_TIME_BACK)
    if pacing.server_seat(deal) is not None:
        game.wake_at = now
    game.paused_at = game.time_left = None
    game.save(update_fields=_FIELDS)
    table.tell_everyone(gettext_noop("The game goes on."), inline=False)
    play.move_for_leaver(table, deal)


def end_forgotten_pauses() -> None:
    forgotten = Game.objects.filter(paused_at__lte=timezone.now() - LONGEST_PAUSE, finished_at=None)
    for room_id in forgotten.values_list("room", flat=True):
        with changing_table(room_id) as table:
            if (deal := table.running) and deal.game.paused_at:
                resume(table, deal)
