import json
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from tests.support.seating import meetings, spread_of_larger_tables, spread_of_positions
from tournaments.formats import league, swapping
from tournaments.formats.fields import FiniteField
from tournaments.formats.tables import table_sizes


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [
        *[(9, 3, 4), (15, 3, 7), (16, 4, 5), (20, 4, 5), (25, 5, 6), (32, 4, 7)],
        *[(21, 3, 7), (27, 3, 10), (36, 4, 9), (49, 7, 8), (64, 8, 9), (40, 4, 8)],
    ],
)
def test_no_pair_meets_twice_where_that_is_known_to_be_possible(players, size, rounds, capsys):
    call_command("seating", players=players, table_size=size, rounds=rounds, json=True)
    seating = json.loads(capsys.readouterr().out)
    assert [[len(table) for table in tables] for tables in seating] == [
        [size] * (players // size)
    ] * rounds
    assert max(meetings(seating).values()) == 1
    assert spread_of_positions(seating) <= 1


@pytest.mark.parametrize("players", range(3, 101))
def test_everyone_sits_once_a_round_and_positions_and_larger_tables_are_shared(
    players, monkeypatch
):
    monkeypatch.setattr(swapping, "_EFFORT", 20_000)
    for size in (4, 3 + players % 6):
        seating = league.seating(players, size, rounds=2 + players % 4)
        for tables in seating:
            assert sorted(player for table in tables for player in table) == list(range(players))
            assert list(map(len, tables)) == table_sizes(players, size)
        assert spread_of_positions(seating) <= 2
        assert spread_of_larger_tables(seating) <= 1


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 7), (9, 3, 8), (13, 4, 5)])
def test_repeats_that_cannot_be_avoided_are_spread_evenly(players, size, rounds):
    seating = league.seating(players, size, rounds)
    assert max(meetings(seating).values()) == 2
    assert spread_of_larger_tables(seating) <= 1


def test_every_number_of_entrants_fits_tables_of_three_to_eight():
    for players, preferred in product(range(3, 1001), range(3, 9)):
        sizes = table_sizes(players, preferred)
        assert sum(sizes) == players
        assert 3 <= sizes[-1] <= sizes[0] <= min(8, sizes[-1] + 1)
        assert players % preferred or set(sizes) == {preferred}


@pytest.mark.parametrize(
    ("players", "preferred", "sizes"),
    [
        (5, 4, [5]),
        (6, 4, [3, 3]),
        (13, 4, [5, 4, 4]),
        (11, 4, [4, 4, 3]),
        (9, 8, [5, 4]),
        (3, 8, [3]),
    ],
)
def test_tables_are_as_near_the_chosen_size_as_they_can_be(players, preferred, sizes):
    assert table_sizes(players, preferred) == sizes


@pytest.mark.parametrize("order", [2, 3, 4, 5, 8, 9, 25, 27])
def test_a_field_obeys_the_laws_that_the_design_rests_on(order):
    field = FiniteField.of_order(order)
    for a, b, c in product(range(order), repeat=3):
        assert field.multiply(a, field.add(b, c)) == field.add(
            field.multiply(a, b), field.multiply(a, c)
        )
    assert all(len({field.multiply(a, b) for b in range(order)}) == order for a in range(1, order))


def test_only_prime_powers_have_a_field():
    assert [order for order in range(1, 13) if not FiniteField.of_order(order)] == [1, 6, 10, 12]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 2}, "3 to 1000 players"),
        ({"players": 1001}, "3 to 1000 players"),
        ({"table_size": 9}, "3 to 8 seats"),
        ({"rounds": 0}, "1 to 30 rounds"),
    ],
)
def test_numbers_out_of_range_are_refused(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("seating", **{"players": 12, "rounds": 3} | options)
