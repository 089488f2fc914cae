"""Draws the next round as a draft. The search can take seconds, so it holds no lock."""

from functools import lru_cache
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from games.engine.rules import MIN_PLAYERS
from tournaments.events.scorebook import Scorebook
from tournaments.formats import knockout, league, mixing
from tournaments.formats.tables import Round as Seating
from tournaments.formats.tables import duplicate_sizes, table_sizes
from tournaments.models import Event, Format, Round, Seat, Table

_league_plan = lru_cache(maxsize=32)(league.seating)


class Draw(NamedTuple):
    """It has no tables if there are too few players."""

    number: int
    tables: Seating
    # For each table of a knockout round.
    advancing: list[int] | None = None


def has_round_after(event: Event, last: Round | None) -> bool:
    if last is None or event.has_knockout:
        return not (last and last.is_final)
    return last.number < event.round_count


def is_knockout_round(event: Event, number: int) -> bool:
    return event.format == Format.KNOCKOUT or (event.cut is not None and number > event.round_count)


def next_draw(book: Scorebook) -> Draw:
    event, number = book.event, len(book.rounds) + 1
    seeds = book.seeds_of(book.active)
    by_seed = sorted(seeds, key=seeds.__getitem__)
    if is_knockout_round(event, number):
        return _knockout_draw(book, number, by_seed)
    if len(by_seed) < MIN_PLAYERS:
        return Draw(number, [])
    sizes = (duplicate_sizes if event.is_duplicate else table_sizes)(len(by_seed), event.table_size)
    played, rng = [each.seating for each in book.rounds], Random(f"{event.key} {number}")
    if event.format == Format.LEAGUE:
        planned = _as_planned(event, by_seed, sizes, played)
        return Draw(number, planned or mixing.with_new_opponents(by_seed, sizes, played, rng))
    if not played:
        return Draw(number, mixing.with_fresh_positions(knockout.spread(by_seed, sizes), [], rng))
    best_first = [row.entrant for row in book.standings if row.entrant in book.active]
    return Draw(number, mixing.by_standing(best_first, sizes, played, rng))


def _as_planned(
    event: Event, by_seed: list[int], sizes: list[int], played: list[Seating]
) -> Seating:
    """Planning every round at once gives the fewest repeats, as long as the plan is kept to."""
    same_players = all({e for t in past for e in t} == set(by_seed) for past in played)
    if not same_players or sizes != table_sizes(len(by_seed), event.table_size):
        return []
    plan = [
        [[by_seed[player] for player in table] for table in tables]
        for tables in _league_plan(len(by_seed), event.table_size, event.round_count)
    ]
    kept_to = all(
        {*map(frozenset, past)} == {*map(frozenset, planned)}
        for past, planned in zip(played, plan, strict=False)
    )
    return plan[len(played)] if kept_to else []


def _knockout_draw(book: Scorebook, number: int, by_seed: list[int]) -> Draw:
    event, best_first, last_tables = book.event, by_seed, None
    if book.rounds:
        groups = book.qualifiers(book.rounds[-1], book.active)
        # Every table's winner, then every runner-up, and so on.
        best_first = [entrant for tier in zip_longest(*groups) for entrant in tier if entrant]
        last_tables = groups if book.knockout else None
    if len(best_first) < MIN_PLAYERS:
        return Draw(number, [], [])
    stage = knockout.stage(len(best_first), event.table_size, event.advancing)
    tables = knockout.spread(best_first, stage.sizes, last_tables)
    played, rng = [each.seating for each in book.rounds], Random(f"{event.key} {number}")
    return Draw(number, mixing.with_fresh_positions(tables, played, rng), stage.advancing)


def store_draft(event: Event, draw: Draw) -> None:
    is_knockout = draw.advancing is not None
    draft = event.rounds.create(
        number=draw.number, is_knockout=is_knockout, is_final=is_knockout and len(draw.tables) == 1
    )
    tables = Table.objects.bulk_create(
        Table(round=draft, number=number, advancing=advancing)
        for number, advancing in enumerate(draw.advancing or [0] * len(draw.tables), 1)
    )
    Seat.objects.bulk_create(
        Seat(table=table, entry_id=entry_id, position=position)
        for table, entry_ids in zip(tables, draw.tables, strict=True)
        for position, entry_id in enumerate(entry_ids)
    )


def discard_draft(event: Event) -> None:
    """Call when the players or the scores have changed. `progress.advance` draws it again."""
    event.rounds.filter(released_at=None).delete()
