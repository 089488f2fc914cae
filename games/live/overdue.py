"""Moves that the server makes when their time comes. Each may safely be asked for twice."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.caches import fleeting
from games import bots, engine
from games.bots import thinking
from games.bots.daily import replies
from games.engine import Event, Move, Phase
from games.errors import RefusedError
from games.kinds import those_that
from games.live import (
    arrivals,
    background,
    holdups,
    outages,
    pacing,
    reserves,
    searching,
    standing_in,
)
from games.live.changes import NoChangeError, changing_table
from games.live.history import events_of
from games.live.play import make_move
from games.live.table import ChangingTable, Deal, read_table
from games.models import Cause, Controller, Game, OnTimeout, Pulse

# A due move is normally made on a nudge from the process that stored the one before.
_NUDGE_GRACE = timedelta(seconds=1)
# After this the bots' worker may be stuck or dead, so the timers' worker sees to the move.
_LATE = timedelta(seconds=4)
_ASK_AGAIN_SECONDS = 3
# A worker that is this far behind makes ranked games' moves out of turn.
_BEHIND_SECONDS = 0.5


def sweep() -> None:
    outages.beat(Pulse.Source.SWEEP)
    outages.note_sweep()
    outages.end_holdups()
    unnudged = Game.objects.filter(wake_at__lte=timezone.now() - _NUDGE_GRACE)
    watched = unnudged.exclude(room__kind_name__in=those_that("is_unattended"))
    for game_id, seq, wake_at in watched.values_list("pk", "seq", "wake_at"):
        is_late = wake_at is not None and timezone.now() - wake_at > _LATE
        task = "games.tasks.make_late_move" if is_late else "games.tasks.make_due_move"
        _ask_once(task, (game_id, seq), seq)
    outages.give_up_on_the_silent(uptime := outages.Uptime())
    if up_until := uptime.for_the_well():
        late = Game.objects.filter(deadline__lte=up_until)
        for room_id, seq in late.values_list("room_id", "seq"):
            _ask_once("games.tasks.enforce_deadline", (room_id,), seq)


def _ask_once(task: str, arguments: tuple[int | None, ...], seq: int) -> None:
    """Asking again at every sweep would bury a worker that is already behind."""
    if fleeting.add(":".join(map(str, [task, *arguments, seq])), True, _ASK_AGAIN_SECONDS):
        background.run_task(task, *arguments)


def enforce_deadline(room_id: int) -> None:
    with holdups.unless_stuck(noting=room_id), changing_table(room_id, by_a_move=True) as table:
        deal = table.running
        if not (deal and deal.game.deadline):
            raise NoChangeError
        up_until = outages.clock_counts_until(table)
        if not (up_until and deal.game.deadline <= up_until):
            raise NoChangeError
        if deal.mover.is_on_the_way:
            arrivals.call_off(table, deal)
        else:
            _time_out(table, deal)


def _time_out(table: ChangingTable, deal: Deal) -> None:
    player = deal.mover
    is_covered = player.controller.after_timeout(table.room) is Controller.STAND_IN
    if player.controller is Controller.OUTSIDE_BOT:  # It forfeits, even over a question.
        player.leaving = True
        player.save(update_fields=["leaving"])
    elif is_covered and table.room.on_timeout == OnTimeout.STAND_IN:
        reserves.charge(table, deal)
        standing_in.begin(table, deal)
        # Even one card could lose the game, with nobody there to see it.
        if pacing.is_deserted(table, deal) and not any(p.online for p in table.people_here):
            return
    if is_covered or deal.state.phase is Phase.ANSWER:
        make_move(table, standing_in.move_of(deal, events_of(deal.game)), Cause.TIMEOUT)
    else:
        make_move(table, engine.shuffled_drop(deal.state), Cause.TIMEOUT)


def make_due_move(game_id: int, seq: int) -> None:
    if game := Game.objects.filter(pk=game_id, seq=seq).first():
        if not game.is_ranked and searching.seconds_late(game) > _BEHIND_SECONDS:
            _make_ranked_moves()
        with suppress(searching.NotYetError):
            _move_in(game, searching.in_time)


def _make_ranked_moves() -> None:
    for game in Game.objects.filter(is_ranked=True, wake_at__lte=timezone.now()):
        if fleeting.add(f"out-of-turn:{game.pk}:{game.seq}", True, _ASK_AGAIN_SECONDS):
            with suppress(searching.NotYetError):
                _move_in(game, searching.in_time)


def _move_in(game: Game, way: searching.Way) -> None:
    """A bot thinks outside the lock, so its move counts only if the game has not moved on."""
    deal = Deal.of(game)
    if (seat := pacing.server_seat(deal)) is None:
        return
    move, cause = _servers_move(deal, seat, events_of(game), way)
    assert game.room_id is not None
    room_id = game.room_id
    with holdups.unless_stuck(noting=room_id), changing_table(room_id, by_a_move=True) as table:
        now = table.deal
        if not now or (now.game.pk, now.game.seq) != (game.pk, game.seq):
            raise NoChangeError
        # A pause, or a seat that is taken back, calls the move off without making another.
        if not now.game.wake_at or pacing.server_seat(now) != seat:
            raise NoChangeError
        make_move(table, move, cause)
        if cause is Cause.FALLBACK:
            transaction.on_commit(partial(searching.count_fallback, table))
        if pacing.is_unwatched(table):
            play_out(table)


def make_late_move(game_id: int, seq: int) -> None:
    if game := Game.objects.filter(pk=game_id, seq=seq).first():
        try:
            _move_in(game, searching.if_overdue)
        except searching.NotYetError:
            background.run_task("games.tasks.make_due_move", game_id, seq)


def make_ladder_moves(game_id: int) -> None:
    """All that are due, on the ladder's own queue and helper."""
    due, tried = Game.objects.filter(pk=game_id, wake_at__isnull=False), None
    # At a room that is stuck, the same move is still due.
    while (game := due.first()) and game.seq != tried:
        tried = game.seq
        _move_in(game, searching.patiently)


def skip_to_result(room_id: int, user_id: int) -> None:
    """Play out a game that only bots are left in."""
    with changing_table(room_id) as table:
        deal = table.running
        if not deal or not table.may_skip(table.member(user_id)):
            raise RefusedError(_("The host can skip to the result once only bots are left."))
        deal.check_not_paused()
        play_out(table)


def finish_if_unwatched(room_id: int, turned_away: int) -> None:
    """`turned_away` is a user who is known to be on another page."""
    if not pacing.is_unwatched(read_table(room_id), turned_away):
        return
    with changing_table(room_id) as table:
        if pacing.is_unwatched(table, turned_away):
            play_out(table)


def play_out(table: ChangingTable) -> None:
    """Make every move that is the server's, with no pauses."""
    deal = table.deal
    assert deal is not None
    table.only_moved = False
    history = events_of(deal.game)
    while (seat := pacing.server_seat(deal)) is not None:
        # Nobody sees these moves, so their pauses must not add up.
        table.steps.clear()
        deal.game.resumes_at = timezone.now()
        make_move(table, *_servers_move(deal, seat, history, searching.in_a_hurry))
        history.extend(event for step in table.steps for event in step.events)


def _servers_move(
    deal: Deal, seat: int, history: list[Event], way: searching.Way
) -> tuple[Move, Cause]:
    state = deal.state
    if hand := deal.game.daily_hand:
        move = replies.reply(hand.seed, deal.game.seq, state, seat, history)
        return move, Cause.CHANCE if state.phase is Phase.DRAW else Cause.CHOICE
    if state.phase is Phase.DRAW:
        return engine.random_draw(state), Cause.CHANCE
    if deal.players[seat].controller is Controller.STAND_IN:
        return standing_in.move_of(deal, history), Cause.STAND_IN
    view = engine.view_for(state, seat, show_counts=deal.game.show_counts)
    # A bot account is only ever moved for to accept a surrender.
    turn = searching.Turn(deal.game, deal.players[seat].bot or bots.DEFAULT_BOT, view, history)
    return way(turn) if thinking.needs_search(turn.bot, view) else turn.without_search(Cause.CHOICE)
