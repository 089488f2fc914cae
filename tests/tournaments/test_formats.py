"""Swiss, knockout and standings, for every number of entrants up to 100."""

from collections import Counter
from random import Random

import pytest

from tests.support.seating import game, meetings, played
from tournaments.formats import knockout, mixing
from tournaments.formats.scoring import Finish, GameResult, RoundResults, Scoring, TableResults
from tournaments.formats.standings import Column, columns_for, standings
from tournaments.formats.tables import duplicate_sizes, table_sizes

EVERY_COUNT = range(3, 101)


def ranked(rounds, players, scoring=Scoring.POINTS, **options):
    seeds = {entrant: entrant for entrant in range(players)}
    return standings(rounds, seeds, {}, scoring, columns_for(scoring, **options))


@pytest.fixture(autouse=True)
def _quick_search(monkeypatch):
    monkeypatch.setattr(mixing, "_MOST_ESCAPES", 30)


def test_swiss_and_a_changing_league_seat_everyone_once():
    for players in EVERY_COUNT:
        rng, size, seating, rounds = Random(players), 3 + players % 6, [], []
        sizes = table_sizes(players, size)
        for _ in range(3):
            method = mixing.by_standing if players % 2 else mixing.with_new_opponents
            tables = method([row.entrant for row in ranked(rounds, players)], sizes, seating, rng)
            assert sorted(e for table in tables for e in table) == list(range(players))
            assert sorted(map(len, tables)) == sorted(sizes)
            seating.append(tables)
            rounds.append(played(tables, rng))
        if len(sizes) >= 2 * sizes[0]:
            assert max(meetings(seating).values()) == 1, players


@pytest.mark.parametrize("scoring", Scoring)
def test_standings_follow_their_visible_columns(scoring):
    for players in EVERY_COUNT:
        rng, sizes = Random(players), table_sizes(players, 3 + players % 6)
        rounds = [
            played(knockout.spread(rng.sample(range(players), players), sizes), rng)
            for _ in range(3)
        ]
        rows, columns = ranked(rounds, players, scoring), columns_for(scoring)
        merits = [
            tuple(v if c is Column.LOSSES else -v for c, v in zip(columns, row.values, strict=True))
            for row in rows
        ]
        assert sorted(row.entrant for row in rows) == list(range(players))
        assert merits == sorted(merits)
        assert [row.rank for row in rows] == [merits.index(merit) + 1 for merit in merits]
        points = sum(row.values[columns.index(Column.POINTS)] for row in rows)
        assert points == pytest.approx(15 * players, abs=0.005 * players)
        assert rows == ranked(rounds[::-1], players, scoring)


@pytest.mark.parametrize("scoring", Scoring)
def test_an_average_player_expects_the_same_at_any_table(scoring):
    tables = [list(range(3)), list(range(3, 11))]
    score = {r.entrant: r.values[0] for r in ranked([played(tables, Random(0))], 11, scoring)}
    small, large = (sum(score[e] for e in table) / len(table) for table in tables)
    assert small == pytest.approx(large, abs=0.005)


def test_naming_only_the_loser_gives_out_the_same_points():
    finishes = tuple(Finish(e, 4 if e == 3 else None, e == 3) for e in range(4))
    rounds = [RoundResults((TableResults((0, 1, 2, 3), (GameResult(1, finishes),)),), 1, True)]
    assert [(r.rank, r.values[0]) for r in ranked(rounds, 4)] == [(1, 6.67)] * 3 + [(4, 0)]


def test_duplicate_scores_against_those_who_held_the_same_cards():
    orders = {(0, 1, 2): (1, 2, 3), (3, 4, 5): (1, 3, 2), (6, 7, 8): (2, 1, 3)}
    tables = tuple(TableResults(table, (game(table, places),)) for table, places in orders.items())
    rows = ranked([RoundResults(tables, 1, True)], 9, duplicate=True)
    score = {row.entrant: row.values[0] for row in rows}
    assert [score[entrant] for entrant in range(9)] == [7.5, 5, 2.5, 7.5, 0, 10, 0, 10, 2.5]


@pytest.mark.parametrize("size", range(3, 9))
def test_every_knockout_shrinks_to_one_final_table(size):
    for players in (*EVERY_COUNT, 1000):
        assert max(duplicate_sizes(players, size)) <= size
        for best in range(5):
            stages, left = list(knockout.stages(players, size, best)), players
            for stage in stages:
                assert sum(stage.sizes) == left
                assert all(3 <= seats <= 8 for seats in stage.sizes)
                left = sum(stage.advancing)
                assert left < sum(stage.sizes)
            assert stages[-1].advancing == [0]


def test_the_top_seeds_are_kept_apart():
    for players in EVERY_COUNT:
        sizes = knockout.stage(players, 4, 2).sizes
        tables = knockout.spread(range(players), sizes)
        assert [table[0] for table in tables] == list(range(len(sizes)))
        assert Counter(e for table in tables for e in table) == Counter(range(players))
