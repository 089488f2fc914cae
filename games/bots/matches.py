"""Many rotated games between named bots, on every core, with the same result for the same seed."""

import math
import multiprocessing
import os
import time
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from games.bots import Chooser
from games.bots.arena import play_recorded
from games.bots.roster import SEARCHING, chooser_from
from games.engine import Action, Card, Event, Rules, SeatView, deal
from games.engine.record import record_to_json

_Z_95 = 1.96


class BotFailedError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Match:
    bots: tuple[str, ...]
    rules: Rules
    seed: int
    show_counts: bool = True


class Played(NamedTuple):
    """`loser`, `seconds` and `turns` go by the order of the match's bots, not by seat."""

    loser: int
    seconds: list[float]
    turns: list[int]
    record: dict[str, Any]
    cpu_seconds: float


@dataclass
class _Timed:
    name: str
    seconds: float = 0
    turns: int = 0

    def __call__(self, view: SeatView, history: Sequence[Event], rng: Random) -> Card | Action:
        chooser, started = _warmed(self.name), time.process_time()
        try:
            choice = chooser(view, history, rng)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{place.filename}, line {place.lineno}"
            raise BotFailedError(f"{self.name} raised {error!r} at {where}") from error
        self.seconds += time.process_time() - started
        self.turns += 1
        if choice not in (*view.playable, *view.actions & {Action.ASK, Action.TAKE}):
            raise BotFailedError(f"{self.name} chose {choice!r:.40}, not one of {view.playable}")
        return choice


@cache
def _warmed(name: str) -> Chooser:
    chooser = chooser_from(name)
    if name in SEARCHING:  # Compiling is not thinking.
        import_module("games.bots.search.warming").warm_up()
    return chooser


def play_numbered(match: Match, number: int) -> Played:
    """Games come in sets that share a deal, in which each bot moves one seat on."""
    size, started = len(match.bots), time.process_time()
    deal_number, shift = divmod(number, size)
    setup = deal(match.rules, size, deal_number % size, Random(f"{match.seed} deal {deal_number}"))
    bots = [_Timed(name) for name in match.bots]
    seated = bots[shift:] + bots[:shift]
    rng = Random(f"{match.seed} game {number}")
    record, outcome = play_recorded(setup, seated, rng, show_counts=match.show_counts)
    names = [bot.name for bot in seated]
    return Played(
        (outcome.bhaabi + shift) % size,
        [bot.seconds for bot in bots],
        [bot.turns for bot in bots],
        record_to_json(record) | {"players": names, "bots": names, "order": outcome.order},
        time.process_time() - started,
    )


def play_match(match: Match, games: int, processes: int | None = None) -> Iterator[Played]:
    processes = min(processes or _cores(), games)
    if processes == 1:
        yield from (play_numbered(match, number) for number in range(games))
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"))
    try:
        for first in range(0, games, 2000):  # So that a long match holds little in memory.
            numbers = range(first, min(games, first + 2000))
            yield from pool.map(partial(play_numbered, match), numbers, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def interval(losses: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for shares near zero."""
    centre = losses + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(losses * (games - losses) / games + _Z_95**2 / 4)
    return max(0, centre - spread) / (games + _Z_95**2), min(
        1, (centre + spread) / (games + _Z_95**2)
    )


@dataclass
class Tally:
    names: tuple[str, ...]
    games: int = 0
    longest_game: int = 0
    totals: list[list[float]] = field(init=False)

    def __post_init__(self) -> None:
        self.totals = [[0, 0, 0] for _ in self.names]

    def add(self, played: Played) -> None:
        self.games += 1
        self.longest_game = max(self.longest_game, len(played.record["moves"]))
        for index, total in enumerate(self.totals):
            total[0] += index == played.loser
            total[1] += played.seconds[index]
            total[2] += played.turns[index]

    def as_json(self) -> dict[str, Any]:
        bots = [
            {
                "name": name,
                "losses": losses,
                "loss_rate": round(losses / self.games, 5),
                "interval": [round(end, 5) for end in interval(int(losses), self.games)],
                "cpu_ms_a_move": round(1000 * seconds / max(1, turns), 2),
            }
            for name, (losses, seconds, turns) in zip(self.names, self.totals, strict=True)
        ]
        return {"games": self.games, "bots": bots, "longest_game": self.longest_game}
