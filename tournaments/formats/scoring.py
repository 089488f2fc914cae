"""What a round's results are worth. An average player expects the same at a table of any size."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

BEST = 10.0
AVERAGE = BEST / 2


class Scoring(StrEnum):
    POINTS = "points"
    LOSSES = "losses"


class Finish(NamedTuple):
    """How one hand did. A stand-in bot is no entrant; a place is None where none was noted."""

    entrant: int | None
    place: int | None
    lost: bool


def bears_out(result: Sequence[Finish], claim: Sequence[Finish]) -> bool:
    """Whether `result` says all that `claim` does, as a whole order does of its loser alone."""
    players = Counter(finish.entrant for finish in result)
    placed = {finish for finish in claim if finish.place}
    return players == Counter(finish.entrant for finish in claim) and placed <= set(result)


class GameResult(NamedTuple):
    number: int
    # In seat order. In a game that was called off, they name who was there to play it.
    finishes: tuple[Finish, ...]
    played: bool = True


class TableResults(NamedTuple):
    entrants: tuple[int, ...]
    games: tuple[GameResult, ...]


class RoundResults(NamedTuple):
    tables: tuple[TableResults, ...]
    games_each: int
    finished: bool
    # The event's chosen table size, at which a loss counts as exactly one.
    usual_size: int = 4


class Score(NamedTuple):
    """One entrant's takings from one game."""

    entrant: int
    points: float
    losses: float
    duplicate: float
    first: bool = False
    played: bool = False
    opponents: tuple[int, ...] = ()


def points_for(finish: Finish, size: int) -> float:
    """Even steps from 10 to 0. If only the loser was noted, the others share the other places."""
    place = finish.place or (size if finish.lost else size / 2)
    return BEST * (size - place) / (size - 1)


def scores_in(results: RoundResults, everyone: Sequence[int], scoring: Scoring) -> Iterator[Score]:
    """A missed game is worth what the worst result is, so staying away never pays."""
    games = [game for table in results.tables for game in table.games]
    worst_loss = max([1, *(len(game.finishes) / results.usual_size for game in games)])
    same_hand = _outcomes_by_hand(games, scoring)
    for game in games:
        yield from _scores_of(game, results.usual_size, same_hand, scoring)
    for entrant, _number in missed_in(results, everyone):
        yield Score(entrant, 0, worst_loss, 0)


def missed_in(results: RoundResults, everyone: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each entrant and game number that can no longer be played, and was played at no table."""
    # Someone who changed tables between games has a seat at each.
    over_for: dict[int, frozenset[int]] = {}
    for table in results.tables:
        over = frozenset(game.number for game in table.games)
        over_for |= {entrant: over_for.get(entrant, over) & over for entrant in table.entrants}
    if results.finished:
        over_for |= dict.fromkeys(everyone, frozenset(range(1, results.games_each + 1)))
    games = (game for table in results.tables for game in table.games)
    present = {(finish.entrant, game.number) for game in games for finish in game.finishes}
    for entrant, numbers in over_for.items():
        yield from ((entrant, n) for n in sorted(numbers) if (entrant, n) not in present)


_ByHand = dict[tuple[int, int], Counter[int]]


def _scores_of(
    game: GameResult, usual_size: int, same_hand: _ByHand, scoring: Scoring
) -> Iterator[Score]:
    size = len(game.finishes)
    entrants = [finish.entrant for finish in game.finishes if finish.entrant is not None]
    for seat, finish in enumerate(game.finishes):
        if finish.entrant is None:
            continue
        if not game.played:
            yield Score(finish.entrant, AVERAGE, 1 / usual_size, AVERAGE)
            continue
        yield Score(
            finish.entrant,
            points_for(finish, size),
            finish.lost * size / usual_size,
            _against_same_hand(_outcome(finish, scoring), same_hand[game.number, seat]),
            first=finish.place == 1,
            played=True,
            opponents=tuple(other for other in entrants if other != finish.entrant),
        )


def _outcome(finish: Finish, scoring: Scoring) -> int:
    """Lower is better."""
    return int(finish.lost) if scoring is Scoring.LOSSES else finish.place or 0


def _outcomes_by_hand(games: list[GameResult], scoring: Scoring) -> _ByHand:
    outcomes: _ByHand = defaultdict(Counter)
    for game in games:
        for seat, finish in enumerate(game.finishes if game.played else ()):
            outcomes[game.number, seat][_outcome(finish, scoring)] += 1
    return outcomes


def _against_same_hand(own: int, outcomes: Counter[int]) -> float:
    """The share of the hand's other holders who did worse, with a tie as half."""
    others = outcomes.total() - 1
    beaten = sum(times for outcome, times in outcomes.items() if outcome > own)
    return BEST * (beaten + (outcomes[own] - 1) / 2) / others if others else AVERAGE
