"""How each seat's game ended. It is read from the moves, which an upload has too."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.ratings import Standing, standings_after
from games.engine import Action
from games.live.table import Deal
from games.models import Cause, Game, Player
from games.replays.timeline import Timeline
from games.tableview.sight import Drop


class DropMove(NamedTuple):
    move: int
    cause: Cause


class Finisher(NamedTuple):
    player: Player
    standing: Standing | None
    is_bhaabi: bool
    drop: str
    cards_by_a_bot: int
    # In a bot's seat: cards that `steady` played as its search was late, and to finish at once.
    fallbacks: int
    hurried: int


def drops_in(timeline: Timeline) -> dict[int, DropMove]:
    """By seat."""
    return {
        move.seat: DropMove(index + 1, Cause(timeline.steps[index].cause))
        for index, move in enumerate(timeline.record.moves)
        if move.action is Action.DROP
    }


def finishers(game: Game, timeline: Timeline) -> list[Finisher]:
    """In order. A game that stops before its end has none."""
    if not (outcome := timeline.states[-1].outcome):
        return []
    players, drops = list(game.players.all()), drops_in(timeline)
    standings, reasons = standings_after(game, players), Deal.of(game).drops
    by_a_bot = Counter(
        move.seat
        for move, step in zip(timeline.record.moves, timeline.steps, strict=True)
        if move.action is Action.PLAY and step.was_made_for_them
    )
    causes = Counter(
        (move.seat, step.cause)
        for move, step in zip(timeline.record.moves, timeline.steps, strict=True)
        if players[move.seat].bot
    )
    return [
        Finisher(
            players[seat],
            standings[seat] if standings else None,
            seat == outcome.bhaabi,
            _label(reasons.get(seat)) if seat in drops else "",
            by_a_bot[seat],
            causes[seat, Cause.FALLBACK],
            causes[seat, Cause.HURRIED],
        )
        for seat in outcome.order
    ]


def _label(reason: Drop | None) -> str:
    if reason is Drop.TIMEOUT:
        return _("dropped out: time ran out")
    return _("dropped out: left the table") if reason is Drop.LEFT else _("dropped out")
