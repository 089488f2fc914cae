"""What the table has seen of a stored game."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction

from games import engine
from games.engine import Event, State
from games.engine.record import Record, record_from_json
from games.models import Cause, Game
from games.tableview.narration import Step

_MOST_GAMES = 500


class _Seen(NamedTuple):
    seq: int
    state: State
    events: tuple[Event, ...]


_seen: OrderedDict[str, _Seen] = OrderedDict()
_guard = threading.Lock()


def replayed(game: Game, record: Record) -> Iterator[tuple[State, Step]]:
    """The state after each move of the game's `record`, and what the table saw of that move."""
    causes = game.moves.filter(seq__lte=game.seq).values_list("cause", flat=True)
    for (state, events), cause in zip(record.steps(), causes, strict=True):
        yield state, Step(events, Cause(cause))


def events_of(game: Game) -> list[Event]:
    """Moves are only ever added, so a process replays just those that are new to it."""
    with _guard:
        seen = _seen.get(game.key)
    if seen is None or seen.seq > game.seq:
        seen = _Seen(0, Record(record_from_json(game.setup).setup).last_state(), ())
    state, events = seen.state, list(seen.events)
    for row in game.moves.filter(seq__gt=seen.seq, seq__lte=game.seq):
        state, happened = engine.apply(state, row.move)
        events.extend(happened)
    now_seen = _Seen(game.seq, state, tuple(events))
    # A move that is rolled back may be made again differently.
    transaction.on_commit(lambda: _keep(game.key, now_seen))
    return events


def forget(game: Game) -> None:
    def drop() -> None:
        with _guard:
            _seen.pop(game.key, None)

    transaction.on_commit(drop)


def _keep(key: str, seen: _Seen) -> None:
    with _guard:
        _seen.pop(key, None)
        if not seen.state.outcome:
            _seen[key] = seen
        if len(_seen) > _MOST_GAMES:
            _seen.popitem(last=False)
