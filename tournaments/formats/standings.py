"""Ranks entrants by a list of columns, each of which is shown."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean
from typing import TypeVar

from tournaments.formats.scoring import RoundResults, Score, Scoring, scores_in

_T = TypeVar("_T")


class Column(StrEnum):
    DUPLICATE = "duplicate"
    POINTS = "points"
    LOSSES = "losses"
    OPPONENTS = "opponents"
    FIRSTS = "firsts"
    LAST_GAME = "last_game"
    SEED = "seed"


_FEWER_IS_BETTER = (Column.LOSSES, Column.LAST_GAME, Column.SEED)


@dataclass(frozen=True, slots=True)
class Row:
    entrant: int
    # In the order of the columns. The first includes the penalty.
    values: tuple[float, ...]
    played: int
    penalty: int
    # None for someone who has no place.
    rank: int | None = None


def columns_for(scoring: Scoring, *, duplicate: bool = False, cut: bool = False) -> list[Column]:
    """A cut cannot be shared, so there the seed has the last word."""
    return [
        *[Column.DUPLICATE] * duplicate,
        *_scores(scoring),
        Column.OPPONENTS,
        Column.FIRSTS,
        *[Column.SEED] * cut,
    ]


def knockout_columns(scoring: Scoring) -> list[Column]:
    return [*_scores(scoring), Column.LAST_GAME, Column.SEED]


def _scores(scoring: Scoring) -> list[Column]:
    both = [Column.POINTS, Column.LOSSES]
    return both if scoring is Scoring.POINTS else both[::-1]


def standings(
    rounds: Sequence[RoundResults],
    seeds: Mapping[int, int],
    penalties: Mapping[int, int],
    scoring: Scoring,
    columns: Sequence[Column],
) -> list[Row]:
    """A row for everyone in `seeds`, best first. Equal rows share a rank, in seed order.

    Whoever has played no game comes after all who have, and has no rank.
    """
    scores: dict[int, list[Score]] = defaultdict(list)
    for results in rounds:
        for score in scores_in(results, list(seeds), scoring):
            scores[score.entrant].append(score)
    strength = {
        entrant: fmean([score.points for score in own if score.played] or [0])
        for entrant, own in scores.items()
    }
    last_places = _last_places(rounds) if Column.LAST_GAME in columns else {}
    signs = [1 if column in _FEWER_IS_BETTER else -1 for column in columns]

    def row_of(entrant: int) -> Row:
        own, penalty = scores[entrant], penalties.get(entrant, 0)
        totals = {
            Column.DUPLICATE: sum(score.duplicate for score in own),
            Column.POINTS: sum(score.points for score in own),
            Column.LOSSES: sum(score.losses for score in own),
            Column.OPPONENTS: fmean([strength[o] for s in own for o in s.opponents] or [0]),
            Column.FIRSTS: sum(score.first for score in own),
            Column.LAST_GAME: last_places.get(entrant, 0),
            Column.SEED: seeds[entrant],
        }
        totals[columns[0]] += signs[0] * penalty
        values = tuple(_as_shown(totals[column]) for column in columns)
        return Row(entrant, values, sum(score.played for score in own), penalty)

    def merit(row: Row) -> tuple[float, ...]:
        return tuple(sign * value for sign, value in zip(signs, row.values, strict=True))

    rows = sorted(
        map(row_of, seeds), key=lambda row: (not row.played, merit(row), seeds[row.entrant])
    )
    return [
        replace(row, rank=rank if row.played else None)
        for rank, row in ranked(rows, lambda row: (not row.played, merit(row)))
    ]


def without(rows: Sequence[Row], unplaced: Container[int]) -> list[Row]:
    """These lose their ranks and go to the end, and everyone below them moves up."""
    placed = [row for row in rows if row.rank and row.entrant not in unplaced]
    return [
        *(replace(row, rank=rank) for rank, row in ranked(placed, lambda row: row.rank)),
        *(replace(row, rank=None) for row in rows if not row.rank or row.entrant in unplaced),
    ]


def ranked(best_first: Sequence[_T], merit: Callable[[_T], Hashable]) -> Iterator[tuple[int, _T]]:
    """Neighbours of equal merit share a rank: 1, 2, 2, 4."""
    rank = 0
    for index, item in enumerate(best_first):
        if index == 0 or merit(item) != merit(best_first[index - 1]):
            rank = index + 1
        yield rank, item


def _as_shown(value: float) -> float:
    """Two decimals, so that nobody is ranked by a difference that they cannot see."""
    return round(value + 1e-7, 2) or 0.0


def _last_places(rounds: Sequence[RoundResults]) -> dict[int, int]:
    """Someone who missed the game is placed after everyone who played it."""
    places: dict[int, int] = {}
    for table in (table for results in rounds for table in results.tables):
        for game in (game for game in table.games if game.played):
            size = len(game.finishes)
            places |= dict.fromkeys(table.entrants, size + 1)
            places |= {
                finish.entrant: finish.place or (size if finish.lost else 1)
                for finish in game.finishes
                if finish.entrant is not None
            }
    return places
