from decimal import Decimal
from random import Random

import pytest

from tournaments.formats.season import Scheme, calendar_points_by_rank, dropped, points_by_rank


@pytest.mark.parametrize(
    ("scheme", "ranks", "points"),
    [
        ("steps", [1, 2, 3, 4], [100, 70, 40, 10]),
        ("steps", [1, 1, 1, 4], [70, 70, 70, 10]),
        ("steps", [1], [100]),
        ("beaten", [1, 2, 2, 4, 5], [5, 3.5, 3.5, 2, 1]),
        ("beaten", [2, 5, 9], [3, 2, 1]),
        ("top", [1, 2, 3, 4, 5, 6, 6, 6, 9], [10, 7, 5, 4, 3, 1.3, 1.3, 1.3, 1]),
    ],
)
def test_what_places_are_worth(scheme, ranks, points):
    worth = points_by_rank(Scheme(scheme), ranks)
    assert [float(worth[rank]) for rank in ranks] == points


@pytest.mark.parametrize("scheme", Scheme)
def test_a_tie_makes_no_points_and_a_better_place_never_gets_fewer(scheme):
    rng = Random(scheme.value)
    for _ in range(100):
        scores = [rng.randrange(8) for _ in range(rng.randint(3, 30))]
        ranks = sorted(1 + sum(other > own for other in scores) for own in scores)
        tied = [points_by_rank(scheme, ranks)[rank] for rank in ranks]
        apart = points_by_rank(scheme, range(1, len(ranks) + 1)).values()
        assert abs(sum(tied) - sum(apart)) <= Decimal("0.1") * len(ranks)
        assert tied == sorted(tied, reverse=True)


def test_the_calendar_year_keeps_its_whole_points():
    assert calendar_points_by_rank([1, 1, 3, 4, 5]) == {1: 100, 3: 55, 4: 32, 5: 10}


def test_the_worst_evenings_are_dropped_and_of_equals_the_later():
    points = {7: 40, 3: 100, 9: 40, 2: 10}
    assert [dropped(points, best) for best in (None, 2, 4, 5)] == [set(), {9, 2}, set(), set()]
