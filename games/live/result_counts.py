"""The counts that a result needs, kept up move by move so that a game's end need not replay it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from games.engine import Event, Happened
from games.live.history import events_of
from games.models import Game

_COUNTED = (Happened.TOCHOO, Happened.PICKED_UP, Happened.DROPPED)


def counts_in(events: Iterable[Event]) -> Counter[str]:
    return Counter(f"{event.kind} {event.seat}" for event in events if event.kind in _COUNTED)


def times(counts: Mapping[str, int], kind: Happened, seat: int) -> int:
    return counts.get(f"{kind} {seat}", 0)


def counts_after(seq: int, events: Iterable[Event]) -> dict[str, int]:
    return {"seq": seq, **counts_in(events)}


def count_last_move(game: Game, events: Iterable[Event]) -> None:
    if game.counts and game.counts["seq"] == game.seq - 1:
        game.counts["seq"] = game.seq
        for name, more in counts_in(events).items():
            game.counts[name] = game.counts.get(name, 0) + more


def take_counts_of(game: Game) -> Mapping[str, int]:
    """A game that has moves from before an upgrade is played through."""
    counts, game.counts = game.counts, None
    return counts if counts and counts["seq"] == game.seq else counts_in(events_of(game))
