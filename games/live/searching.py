"""Moves of the bots that search. A table waits for one while that is worth it.

After that `steady` makes it, and the move's cause says so.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.caches import fleeting
from games import bots
from games.bots import helper, thinking
from games.bots.roster import CAN_SEARCH, SEARCHING
from games.bots.search import keeping
from games.engine import Event, Move, SeatView
from games.engine.chance import SYSTEM_RANDOM
from games.kinds import those_that
from games.live import counts, workers
from games.live.broadcast import send_aside
from games.live.table import ChangingTable, read_table
from games.models import Cause, Game

logger = logging.getLogger(__name__)

SEARCHES, SHORT_SEARCHES = "searches", "short-searches"
FALLBACKS = {game: f"fallbacks:{game}" for game in ("ranked", "ladder", "other")}

# A search that begins twice as late as this gets half its playouts, and so on down to the least.
_ON_TIME_SECONDS, _LEAST_EFFORT = 1.0, 0.25
_WARMING, _WORKER_IS_GONE = "search-is-warming", "bots-worker-is-gone"
_SILENT_SECONDS = 5
_SAID_AGAIN_SECONDS = 10
_IN_PLAY = timedelta(minutes=5)

helper.while_waiting.append(workers.note_progress)


class NotYetError(Exception):
    """No move is made, and the sweep will ask for it again."""


class Turn(NamedTuple):
    game: Game
    bot: str
    view: SeatView
    history: Sequence[Event]

    def move_by(self, chooser: bots.Chooser) -> Move:
        return bots.choose_move(chooser, self.view, self.history, SYSTEM_RANDOM)

    def without_search(self, cause: Cause) -> tuple[Move, Cause]:
        return self.move_by(thinking.without_search(self.bot)), cause


Way = Callable[[Turn], tuple[Move, Cause]]


def seconds_late(game: Game) -> float:
    return (timezone.now() - game.wake_at).total_seconds() if game.wake_at else 0


def effort_for(game: Game) -> float:
    """The searches that are waiting share the time that there is. A rated bot is never hurried."""
    late = seconds_late(game)
    if game.is_ranked or late <= _ON_TIME_SECONDS:
        return 1.0
    return max(_LEAST_EFFORT, _ON_TIME_SECONDS / late)


def in_time(turn: Turn) -> tuple[Move, Cause]:
    effort = effort_for(turn.game)
    try:
        move = turn.move_by(thinking.by_search(turn.bot, effort=effort))
    except helper.StartingError as error:
        fleeting.set(_WARMING, True, 2 * _SILENT_SECONDS)
        raise NotYetError from error
    except helper.HelperError as error:
        may_work_next_time = isinstance(error, helper.InterruptedCallError)
        if may_work_next_time and fleeting.add(_key("interrupted", turn.game), True, 600):
            raise NotYetError from error
        return _fall_back(turn, str(error))
    counts.add(SEARCHES)
    if effort < 1:
        counts.add(SHORT_SEARCHES)
    return move, Cause.CHOICE


def patiently(turn: Turn) -> tuple[Move, Cause]:
    try:
        return turn.move_by(thinking.by_search(turn.bot, patient=True)), Cause.CHOICE
    except helper.HelperError as error:
        return _fall_back(turn, str(error))


def if_overdue(turn: Turn) -> tuple[Move, Cause]:
    """For the timers' worker, which has no search."""
    if not _is_worth_waiting(turn.game):
        return _fall_back(turn, "the bots' worker did not get to it")
    if turn.game.room_id and fleeting.add(f"said:{turn.game.pk}", True, _SAID_AGAIN_SECONDS):
        send_aside(read_table(turn.game.room_id).people_here, _why_they_wait)
    raise NotYetError


def in_a_hurry(turn: Turn) -> tuple[Move, Cause]:
    return turn.without_search(Cause.HURRIED)


def _why_they_wait(reader: object) -> dict[str, list[str]]:
    return {"news": [_("The bots need a moment to get ready. The game will go on by itself.")]}


def _is_worth_waiting(game: Game) -> bool:
    """Counted from the first sight of it, since after a restart every move is long overdue."""
    if fleeting.get(_WARMING):
        fleeting.delete(_key("overdue", game))
        return True
    is_silent = not workers.has_worked_within(_SILENT_SECONDS, "bots")
    if not (is_silent and fleeting.get(_WORKER_IS_GONE)):
        seen_at = fleeting.get_or_set(_key("overdue", game), time.time(), 120)
        if seen_at and time.time() - seen_at < settings.BOT_PATIENCE_SECONDS:
            return True
    if is_silent:
        fleeting.set(_WORKER_IS_GONE, True, 60)
    return False


def _fall_back(turn: Turn, why: str) -> tuple[Move, Cause]:
    logger.warning("%s moved for %s, whose search failed: %s", bots.DEFAULT_BOT, turn.bot, why)
    return turn.without_search(Cause.FALLBACK)


def _key(what: str, game: Game) -> str:
    return f"{what}:{game.pk}:{game.seq}"


def count_fallback(table: ChangingTable) -> None:
    kind = table.room.kind
    counts.add(
        FALLBACKS["ranked" if kind.is_rated else "ladder" if kind.is_unattended else "other"]
    )


def keep_warm() -> None:
    """After a restart of the worker or the search, as well as on a new site."""
    if not CAN_SEARCH:
        return
    if settings.COMPILES_SEARCH_AT_START:
        _start_compiling()
    in_play = Game.objects.filter(
        finished_at=None, resumes_at__gte=timezone.now() - _IN_PLAY, players__bot__in=SEARCHING
    ).exclude(room__kind_name__in=those_that("is_unattended"))
    if not helper.QUICK.is_running and in_play.exists():
        helper.QUICK.wake()


@cache
def _start_compiling() -> None:
    threading.Thread(target=keeping.compile_elsewhere, name="compiling", daemon=True).start()
