"""The arithmetic of a room's record. A person is a number here, and games come in their order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

# With fewer games than this, a share of them says little.
GAMES_FOR_A_PLACE = 5

FIRST_AWAY, GOT_AWAY, LOST = range(3)


class Played(NamedTuple):
    finished_at: datetime
    # How it went for each person in it. Bots are left out.
    fates: dict[int, int]


@dataclass(slots=True)
class Figures:
    games: int = 0
    losses: int = 0
    firsts: int = 0
    # Their own games in a row, up to the latest. A game that they sat out breaks no run.
    safe_run: int = 0
    losing_run: int = 0
    best_run: int = 0
    worst_run: int = 0

    def add(self, fate: int) -> None:
        self.games += 1
        if fate == LOST:
            self.losses += 1
            self.safe_run, self.losing_run = 0, self.losing_run + 1
            self.worst_run = max(self.worst_run, self.losing_run)
        else:
            self.firsts += fate == FIRST_AWAY
            self.safe_run, self.losing_run = self.safe_run + 1, 0
            self.best_run = max(self.best_run, self.safe_run)


class Month(NamedTuple):
    first_day: date
    # Empty if only bots lost.
    losers: list[int]
    losses: int
    games: int


def figures_of(games: Iterable[Played]) -> dict[int, Figures]:
    found: dict[int, Figures] = defaultdict(Figures)
    for game in games:
        for person, fate in game.fates.items():
            found[person].add(fate)
    return dict(found)


def in_order(figures: Mapping[int, Figures], *, by_share: bool) -> list[int]:
    """Best first: by the share of games lost, or as at the table by their number."""

    def rank(person: int) -> tuple[bool, Fraction | int, int, int]:
        own = figures[person]
        lost = Fraction(own.losses, own.games) if by_share else own.losses
        return by_share and own.games < GAMES_FOR_A_PLACE, lost, -own.games, person

    return sorted(figures, key=rank)


def by_month(games: Iterable[Played], zone: tzinfo) -> list[tuple[date, list[Played]]]:
    """The latest first. A game belongs to the month in which it ended."""
    months = groupby(games, lambda game: game.finished_at.astimezone(zone).date().replace(day=1))
    return [(first_day, list(its_games)) for first_day, its_games in months][::-1]


def month_of(first_day: date, games: Iterable[Played]) -> Month:
    """Most losses, and among equals the fewest games. Those who are still level share it."""
    scores = {person: (own.losses, -own.games) for person, own in figures_of(games).items()}
    worst = max(scores.values(), default=(0, 0))
    losers = [person for person, score in scores.items() if score == worst and worst[0]]
    return Month(first_day, sorted(losers), worst[0], -worst[1])
