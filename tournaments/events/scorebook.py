"""An event's released rounds as plain values, and everything that follows from them."""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from games.engine.rules import MIN_PLAYERS
from tournaments.events.tenures import Tenures
from tournaments.formats import standings
from tournaments.formats.scoring import Finish, GameResult, RoundResults, Scoring, TableResults
from tournaments.formats.standings import Row
from tournaments.formats.tables import Round as Seating
from tournaments.models import Event, Format, Penalty, Result, Round, Seat, Status, Table

_LONGEST_WAIT_SECONDS = 2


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
    # None for someone who has no place.
    rank: int | None
    entrant: int
    # The last knockout round that they came to, if any.
    reached: Round | None


class Scorebook:
    def __init__(self, event: Event) -> None:
        self.event, self.scoring = event, Scoring(event.scoring)
        # Read first, so that whoever has a seat is sure to be among the entries.
        self.rounds = _played_rounds(event)
        self.entries = {entry.pk: entry for entry in event.entries.all()}
        self.tenures = Tenures(event, self.entries)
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
        return standings.without(self._by_score, self._barred)

    @cached_property
    def _by_score(self) -> list[Row]:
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

        The place of someone who is not eligible passes to the next in line. If that leaves too
        few for a final, the next at the other tables go through too.
        """
        if not after.round.is_knockout:
            in_line = [row.entrant for row in self._by_score if row.entrant in eligible]
            return [in_line[: self.event.cut]]
        groups, reserves = [], []
        for table, results in zip(after.tables, after.results.tables, strict=True):
            rows = [row for row in self.table_ranking(after, results) if row.entrant in eligible]
            groups.append([row.entrant for row in rows[: table.advancing]])
            reserves.append([(groups[-1], row) for row in rows[table.advancing :] if row.played])
        if not after.round.is_final and all(table.finished_at for table in after.tables):
            next_best = [each for tier in zip_longest(*reserves) for each in tier if each]
            for group, row in next_best[: max(0, MIN_PLAYERS - sum(map(len, groups)))]:
                group.append(row.entrant)
        return groups

    @cached_property
    def placings(self) -> list[Placing]:
        """Everyone's place, for every page and file. Those who have none come last.

        It goes by the last knockout round played and the place at that table, or else by the
        standings. Until a final has been played, those who are still in come first, and share
        the place that each is sure of.
        """
        merits = {row.entrant: (0, row.rank) for row in self._by_score if row.rank}
        everyone = dict.fromkeys(row.entrant for row in self._by_score)
        reached: dict[int, Round] = {}
        for played in self.knockout:
            for table, results in zip(played.tables, played.results.tables, strict=True):
                came = _present_at(table, results)
                for row in self.table_ranking(played, results):
                    everyone[row.entrant] = None
                    if row.rank:
                        merits[row.entrant] = (-played.round.number, row.rank)
                    if row.rank or row.entrant in came:
                        reached[row.entrant] = played.round
        contenders = self._contenders()
        merits |= dict.fromkeys((contenders or set()) & set(merits), (-len(self.rounds) - 1, 0))
        seeds = self.seeds_of(everyone)
        order = sorted(set(merits) - self._barred, key=lambda pk: (merits[pk], seeds[pk], pk))
        ranks = {pk: rank for rank, pk in standings.ranked(order, merits.get)}
        if contenders is not None:
            top = [pk for pk in order if ranks[pk] == 1]
            if len(top) > 1 or not contenders.issuperset(top):
                ranks |= dict.fromkeys(top, max(2, len(top)))
        order += [pk for pk in everyone if pk not in ranks]
        return [Placing(ranks.get(pk), pk, reached.get(pk)) for pk in order]

    @cached_property
    def places(self) -> dict[int, int]:
        return {each.entrant: each.rank for each in self.placings if each.rank}

    def _contenders(self) -> set[int] | None:
        """Who could still win a knockout. None if it has not begun, or its final has decided it."""
        if not self.knockout:
            return None
        last, contenders = self.knockout[-1], set()
        groups = self.qualifiers(last, self.active)
        for table, results, through in zip(last.tables, last.results.tables, groups, strict=True):
            players = _players_at(results) - self._barred
            if table.finished_at is None:
                contenders |= self.active.intersection(results.entrants)
            elif not last.round.is_final:
                contenders |= players.intersection(through)
            elif players:
                return None
            else:
                contenders |= _present_at(table, results)
        return contenders

    @cached_property
    def _barred(self) -> set[int]:
        """Who has no place, whatever their score."""
        if self.event.status == Status.CANCELLED:
            return set(self.entries)
        barred = {pk for pk, entry in self.entries.items() if entry.is_disqualified}
        if self.event.is_over:
            # A substitute inherits a score, but must play to have a place by it.
            idle = {entry.replaced_in_id for entry in self.entries.values() if entry.replaced_in_id}
            barred |= {pk for pk in idle if not self._has_played_in_person(pk)}
        return barred

    def _has_played_in_person(self, entrant: int) -> bool:
        return any(
            self.tenures.in_game(played.round, table, game.number)[entrant].pk == entrant
            for played in self.rounds
            for table, results in zip(played.tables, played.results.tables, strict=True)
            for game in results.games
            if game.played and any(finish.entrant == entrant for finish in game.finishes)
        )

    def _penalties_in(self, rounds: list[PlayedRound]) -> Counter[int]:
        round_ids = {each.round.pk for each in rounds}
        totals: Counter[int] = Counter()
        for penalty in self._penalties:
            totals[penalty.entry_id] += penalty.amount * (penalty.round_id in round_ids)
        return totals


def _players_at(results: TableResults) -> set[int]:
    games = (game for game in results.games if game.played)
    return {finish.entrant for game in games for finish in game.finishes if finish.entrant}


def _present_at(table: Table, results: TableResults) -> set[int]:
    """Who was there at the end, or is still expected."""
    if table.finished_at is None or not results.games:
        return set(results.entrants)
    return {finish.entrant for finish in results.games[-1].finishes if finish.entrant}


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


class _Shelf:
    """Holds an event's latest scorebook. A large one is megabytes, so no earlier one is kept."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.book: Scorebook | None = None


@lru_cache(maxsize=16)
def _shelf_for(event_id: int, key: str) -> _Shelf:
    return _Shelf()


def scorebook_of(event: Event) -> Scorebook:
    """Pages ask together after a change, and one does the work."""
    shelf = _shelf_for(event.pk, event.key)
    if not shelf.lock.acquire(timeout=_LONGEST_WAIT_SECONDS):
        return Scorebook(event)
    try:
        if shelf.book is None or shelf.book.event.version != event.version:
            shelf.book = Scorebook(event)
        return shelf.book
    finally:
        shelf.lock.release()
