"""A bot that plays a person's seat while they are absent, and their taking it back."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from games import bots, engine
from games.engine import Action, Event, Move, Phase
from games.engine.chance import SYSTEM_RANDOM
from games.live import pacing
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, Deal, LiveTable, Notice
from games.models import Member, Player


def move_of(deal: Deal, history: Sequence[Event]) -> Move:
    """Only ever a card or a refusal: to take, give or surrender is the person's own decision."""
    state = deal.state
    if state.phase is Phase.ANSWER:
        return Move(state.turn, Action.REFUSE)
    view = engine.view_for(state, state.turn, show_counts=deal.game.show_counts)
    card = bots.POLICIES[bots.DEFAULT_BOT](view, history, SYSTEM_RANDOM)
    return Move(state.turn, Action.PLAY, (card,))


def begin(table: ChangingTable, deal: Deal) -> None:
    """For the seat to move."""
    _set(table, deal.mover, has_stand_in=True)
    table.notices.append(Notice(gettext_noop("A bot now plays for %(name)s."), deal.mover.name))
    pacing.restart_turn(table, deal)


def take_back(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        member, deal = table.member(user_id), table.running
        if not (deal and end(table, deal, member)):
            raise NoChangeError


def end(table: ChangingTable, deal: Deal, member: Member) -> bool:
    """Returns whether they had a stand-in."""
    player = deal.player_of(member)
    if not (player and player.has_stand_in and not player.leaving):
        return False
    _set(table, player, has_stand_in=False)
    table.notices.append(Notice(gettext_noop("%(name)s has taken their seat back."), member.name))
    table.notices.append(
        Notice(gettext_noop("You have your seat back."), only_for=member, inline=False)
    )
    if player is deal.mover:
        pacing.restart_turn(table, deal)
    wake(table)
    return True


def may_wake(table: LiveTable) -> bool:
    """Whether a stand-in has been waiting for company, and now has some."""
    deal = table.running
    if not deal or deal.game.wake_at or deal.game.paused_at:
        return False
    return pacing.wake_time(table, deal) is not None


def wake(table: ChangingTable) -> None:
    if (deal := table.running) and may_wake(table):
        pacing.restart_turn(table, deal)


def _set(table: ChangingTable, player: Player, *, has_stand_in: bool) -> None:
    player.has_stand_in = has_stand_in
    player.save(update_fields=["has_stand_in"])
    table.only_moved = False
