"""A finished game rebuilt by the engine from its stored moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from games import engine
from games.engine import Action, Card, Event, Move, Phase, State
from games.engine.record import Record
from games.live.history import replayed
from games.models import Game
from games.tableview.narration import Step


@dataclass(frozen=True, slots=True)
class Timeline:
    """`states[n]` is the position after move n, and `steps[n - 1]` is what that move showed."""

    record: Record
    states: tuple[State, ...]
    steps: tuple[Step, ...]

    @property
    def length(self) -> int:
        return len(self.steps)

    @property
    def trick_ends(self) -> list[int]:
        """The moves at which stepping by trick stops, with the start and the end."""
        ends = (
            move
            for move in range(1, self.length)
            if self.states[move - 1].trick and not self.states[move].trick
        )
        return list(dict.fromkeys([0, *ends, self.length]))

    def history(self, move: int) -> list[Event]:
        return [event for step in self.steps[:move] for event in step.events]

    def branch(self, move: int, cards: Sequence[Card]) -> "Timeline":
        """The same up to `move`, after which these cards are played or drawn."""
        moves, steps = list(self.record.moves[:move]), list(self.steps[:move])
        states = list(self.states[: move + 1])
        for card in cards:
            action = Action.DRAW if states[-1].phase is Phase.DRAW else Action.PLAY
            moves.append(Move(states[-1].turn, action, (card,)))
            state, events = engine.apply(states[-1], moves[-1])
            states.append(state)
            steps.append(Step(events))
        return Timeline(replace(self.record, moves=tuple(moves)), tuple(states), tuple(steps))


def timeline_of(game: Game) -> Timeline:
    return _rebuilt(game.key)


# A finished game never changes, and each step of a replay asks for it again.
@lru_cache(maxsize=32)
def _rebuilt(key: str) -> Timeline:
    game = Game.objects.get(key=key, finished_at__isnull=False)
    record = game.record()
    states, steps = [engine.start(record.setup)], []
    for state, step in replayed(game, record):
        states.append(state)
        steps.append(step)
    return Timeline(record, tuple(states), tuple(steps))
