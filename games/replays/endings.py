"""How each seat's game ended. It is read from the moves, which an upload has too."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.ratings import Standing, standings_after
from games.engine import Action
from games.models import Cause, Game, Player
from games.replays.timeline import Timeline


class Drop(NamedTuple):
    move: int
    cause: Cause


class Finisher(NamedTuple):
    player: Player
    standing: Standing | None
    is_bhaabi: bool
    drop: str


def drops_in(timeline: Timeline) -> dict[int, Drop]:
    """By seat."""
    return {
        move.seat: Drop(index + 1, timeline.steps[index].cause)
        for index, move in enumerate(timeline.record.moves)
        if move.action is Action.DROP
    }


def finishers(game: Game, timeline: Timeline) -> list[Finisher]:
    """In order. A game that stops before its end has none."""
    if not (outcome := timeline.states[-1].outcome):
        return []
    players, drops = list(game.players.all()), drops_in(timeline)
    standings = standings_after(game, players)
    return [
        Finisher(
            players[seat],
            standings[seat] if standings else None,
            seat == outcome.bhaabi,
            _label(drops[seat].cause) if seat in drops else "",
        )
        for seat in outcome.order
    ]


def _label(cause: Cause) -> str:
    if cause is Cause.TIMEOUT:
        return _("dropped out: time ran out")
    return _("dropped out: left the table") if cause is Cause.LEAVING else _("dropped out")
