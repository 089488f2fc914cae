"""A stored game played through again by the engine."""

from collections.abc import Iterator

from games.display.narration import Step
from games.engine import State
from games.engine.record import Record
from games.models import Cause, Game


def replayed(game: Game, record: Record) -> Iterator[tuple[State, Step]]:
    """The state after each move of the game's `record`, and what the table saw of that move."""
    causes = game.moves.values_list("cause", flat=True)
    for (state, events), cause in zip(record.steps(), causes, strict=True):
        yield state, Step(events, Cause(cause))
