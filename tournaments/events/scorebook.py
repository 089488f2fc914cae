"""An event's released rounds as plain values, and everything that follows from them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import NamedTuple

from tournaments.formats import standings
from tournaments.formats.scoring import Finish, GameResult, RoundResults, Scoring, TableResults
from tournaments.formats.standings import Row
from tournaments.formats.tables import Round as Seating
from tournaments.models import Event, Format, Penalty, Result, Round, Seat, Table


class PlayedRound(NamedTuple):
    round: Round
    tables: list[Table]
    results: RoundResults

    @property
    def seating(self) -> Seating:
        return [list(table.entrants) for table in self.results.tables]

    @property
    def entrants(self) -> set[int]:
        return {entrant for table in self.results.tables for entrant in table.entrants}


class Placing(NamedTuple):
    rank: int
    entrant: int
    # The last knockout round that they played, if any.
    reached: Round | None


class Scorebook:
    def __init__(self, event: Event) -> None:
        self.event, self.scoring = event, Scoring(event.scoring)
        # Read first, so that whoever has a seat is sure to be among the entries.
        self.rounds = _played_rounds(event)
        self.entries = {entry.pk: entry for entry in event.entries.all()}
        self.active = {pk for pk, entry in self.entries.items() if entry.is_in}
        self.qualifying = [each for each in self.rounds if not each.round.is_knockout]
        self.knockout = [each for each in self.rounds if each.round.is_knockout]
        self.columns = standings.columns_for(
            self.scoring, duplicate=event.is_duplicate, cut=event.cut is not None
        )
        self._penalties = list(Penalty.objects.filter(round__event=event))

    def seeds_of(self, entrants: Collection[int]) -> dict[int, int]:
        return {pk: self.entries[pk].seed or 0 for pk in entrants}

    @cached_property
    def standings(self) -> list[Row]:
        """Of the league or Swiss rounds. Anyone who has ever had a seat keeps their row."""
        if self.event.format == Format.KNOCKOUT:
            return []
        seated = {entrant for each in self.rounds for entrant in each.entrants}
        # A duplicate score means nothing until the same hand has been played everywhere.
        counted = [
            each.results
            for each in self.qualifying
            if each.results.finished or not self.event.is_duplicate
        ]
        penalties = self._penalties_in(self.qualifying)
        seeds = self.seeds_of(seated | self.active)
        return standings.standings(counted, seeds, penalties, self.scoring, self.columns)

    def table_ranking(self, played: PlayedRound, table: TableResults) -> list[Row]:
        """A knockout table's own standings."""
        return standings.standings(
            [played.results._replace(tables=(table,), finished=False)],
            self.seeds_of(table.entrants),
            self._penalties_in([played]),
            self.scoring,
            standings.knockout_columns(self.scoring),
        )

    def qualifiers(self, after: PlayedRound, eligible: Collection[int]) -> list[list[int]]:
        """Who goes into the next knockout round, best first: from each table, or from the cut.

        The place of someone who is not eligible passes to the next in line.
        """
        if not after.round.is_knockout:
            return [
                [row.entrant for row in self.standings if row.entrant in eligible][: self.event.cut]
            ]
        return [
            [row.entrant for row in self.table_ranking(after, results) if row.entrant in eligible][
                : table.advancing
            ]
            for table, results in zip(after.tables, after.results.tables, strict=True)
        ]

    @cached_property
    def placings(self) -> list[Placing]:
        """By the knockout round reached and the place at that table; the rest by the standings."""
        merits: dict[int, tuple[int, int]] = {row.entrant: (0, row.rank) for row in self.standings}
        reached: dict[int, Round] = {}
        for played in self.knockout:
            for table in played.results.tables:
                for row in self.table_ranking(played, table):
                    merits[row.entrant] = (-played.round.number, row.rank)
                    reached[row.entrant] = played.round
        seeds = self.seeds_of(merits)
        order = sorted(merits, key=lambda entrant: (merits[entrant], seeds[entrant]))
        return [Placing(rank, e, reached.get(e)) for rank, e in standings.ranked(order, merits.get)]

    def _penalties_in(self, rounds: list[PlayedRound]) -> Counter[int]:
        round_ids = {each.round.pk for each in rounds}
        totals: Counter[int] = Counter()
        for penalty in self._penalties:
            totals[penalty.entry_id] += penalty.amount * (penalty.round_id in round_ids)
        return totals


def _played_rounds(event: Event) -> list[PlayedRound]:
    tables: dict[int, list[Table]] = defaultdict(list)
    entrants: dict[int, list[int]] = defaultdict(list)
    games: dict[int, list[GameResult]] = defaultdict(list)
    rounds = list(event.rounds.filter(released_at__isnull=False).defer("deals"))
    for table in Table.objects.filter(round__in=rounds).defer("lineup"):
        tables[table.round_id].append(table)
    for table_id, entry_id in Seat.objects.filter(table__round__in=rounds).values_list(
        "table", "entry"
    ):
        entrants[table_id].append(entry_id)
    rows = Result.objects.filter(table__round__in=rounds)
    for table_id, number, finishes, played in rows.values_list(
        "table", "number", "finishes", "was_played"
    ):
        games[table_id].append(GameResult(number, tuple(Finish(*f) for f in finishes), played))

    def results_of(round_: Round) -> RoundResults:
        each = (TableResults(tuple(entrants[t.pk]), tuple(games[t.pk])) for t in tables[round_.pk])
        return RoundResults(
            tuple(each), event.games_per_round, round_.finished_at is not None, event.table_size
        )

    return [PlayedRound(round_, tables[round_.pk], results_of(round_)) for round_ in rounds]


@lru_cache(maxsize=16)
def scorebook_at(event: Event, key: str, version: int) -> Scorebook:
    """Everyone's page asks at once after a change, and they share the work."""
    return Scorebook(event)
