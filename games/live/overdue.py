"""Moves that the server makes when their time comes. Each may safely be asked for twice."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import bots, engine
from games.engine import Action, Event, Move, Phase
from games.engine.chance import SYSTEM_RANDOM
from games.errors import RefusedError
from games.live import background, outages, pacing
from games.live.broadcast import publish
from games.live.play import make_move
from games.live.table import Deal, locked_table
from games.models import Cause, Game, OnTimeout, Pulse

# A due move is normally made on a nudge from the process that stored the one before.
_NUDGE_GRACE = timedelta(seconds=1)


def sweep() -> None:
    outages.beat(Pulse.Source.SWEEP)
    unnudged = Game.objects.filter(wake_at__lte=timezone.now() - _NUDGE_GRACE)
    for game_id, seq in unnudged.values_list("pk", "seq"):
        background.run_task("games.tasks.make_due_move", game_id, seq)
    if up_until := outages.known_up_until():
        late = Game.objects.filter(deadline__lte=up_until)
        for room_id in late.values_list("room_id", flat=True):
            background.run_task("games.tasks.enforce_deadline", room_id)


def enforce_deadline(room_id: int) -> None:
    with locked_table(room_id) as table:
        deal, up_until = table.running, outages.known_up_until()
        if not (deal and deal.game.deadline and up_until and deal.game.deadline <= up_until):
            return
        state = deal.state
        if state.phase is Phase.ANSWER:
            move = Move(state.turn, Action.REFUSE)
        elif table.room.on_timeout == OnTimeout.PLAY:
            # The card is chosen by a bot, but an offer to surrender is not the bot's to accept.
            view = engine.view_for(state, state.turn, show_counts=deal.game.show_counts)
            card = bots.POLICIES[bots.DEFAULT_BOT](
                view, deal.game.record().history(), SYSTEM_RANDOM
            )
            move = Move(state.turn, Action.PLAY, (card,))
        else:
            move = engine.shuffled_drop(state)
        make_move(table, move, Cause.TIMEOUT)
        publish(table)


def make_due_move(game_id: int, seq: int) -> None:
    """A bot thinks outside the lock, so its move counts only if the game is still at `seq`."""
    game = Game.objects.filter(pk=game_id, seq=seq).first()
    if game is None:
        return
    deal = Deal.of(game)
    if (seat := pacing.server_seat(deal)) is None:
        return
    move, cause = _servers_move(deal, seat, game.record().history())
    assert game.room_id is not None
    with locked_table(game.room_id) as table:
        now = table.deal.game if table.deal else None
        if now and (now.pk, now.seq, now.paused_at) == (game_id, seq, None):
            make_move(table, move, cause)
            publish(table)


def skip_to_result(room_id: int, user_id: int) -> None:
    """Play out a game that only bots are left in."""
    with locked_table(room_id) as table:
        deal = table.running
        if not deal or not table.may_skip(table.member(user_id)):
            raise RefusedError(_("The host can skip to the result once only bots are left."))
        deal.check_not_paused()
        history = deal.game.record().history()
        while (seat := pacing.server_seat(deal)) is not None:
            # Nobody sees these moves, so their pauses must not add up.
            table.steps.clear()
            deal.game.resumes_at = timezone.now()
            make_move(table, *_servers_move(deal, seat, history))
            history.extend(event for step in table.steps for event in step.events)
        publish(table)


def _servers_move(deal: Deal, seat: int, history: list[Event]) -> tuple[Move, Cause]:
    state = deal.state
    if state.phase is Phase.DRAW:
        return engine.random_draw(state), Cause.CHANCE
    view = engine.view_for(state, seat, show_counts=deal.game.show_counts)
    policy = bots.POLICIES[deal.players[seat].bot]
    return bots.choose_move(policy, view, history, SYSTEM_RANDOM), Cause.CHOICE
