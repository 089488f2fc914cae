"""What an evening's places are worth in a season, and which evenings count."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from math import floor

WINNER_POINTS, LAST_POINTS = 100, 10
_TOP_PLACES = (10, 7, 5, 4, 3, 2)


class Scheme(StrEnum):
    STEPS = "steps"
    BEATEN = "beaten"
    TOP = "top"


def _worth(scheme: Scheme, place: int, size: int) -> Fraction:
    if scheme is Scheme.BEATEN:
        return Fraction(1 + size - place)
    if scheme is Scheme.TOP:
        return Fraction(_TOP_PLACES[place - 1] if place <= len(_TOP_PLACES) else 1)
    return WINNER_POINTS - Fraction((WINNER_POINTS - LAST_POINTS) * (place - 1), max(1, size - 1))


def points_by_rank(scheme: Scheme, ranks: Sequence[int]) -> dict[int, Decimal]:
    """Equals share the points of the places that they fill. To one decimal, as they are shown."""
    points, ahead = {}, 0
    for rank, equals in sorted(Counter(ranks).items()):
        filled = range(ahead + 1, ahead + equals + 1)
        share = sum(_worth(scheme, place, len(ranks)) for place in filled) / Fraction(equals)
        points[rank] = Decimal(floor(share * 10 + Fraction(1, 2))) / 10
        ahead += equals
    return points


def calendar_points_by_rank(ranks: Sequence[int]) -> dict[int, Decimal]:
    """Whole points, and equals each get their place's. Past years' tables rest on this."""
    step = (WINNER_POINTS - LAST_POINTS) / max(1, len(ranks) - 1, max(ranks) - 1)
    return {rank: Decimal(round(WINNER_POINTS - step * (rank - 1))) for rank in ranks}


def dropped(points: Mapping[int, Decimal], best: int | None) -> set[int]:
    """The evenings outside someone's best. Of equal ones, the later in `points` goes."""
    return set(sorted(points, key=lambda evening: -points[evening])[best:]) if best else set()
