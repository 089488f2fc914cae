"""Ratings from finishing orders. docs/figures.md has the comparison that chose the model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_START_POINTS = 1500
_POINTS_PER_MU = 40

ESTABLISHED_AFTER = 10
# The bots' strengths until a site's own ladder knows them, from `make bench ARGS=ladder`.
ANCHORS = {
    "random": 14.2,
    "careless": 23.3,
    "baseline": 25.0,
    "casual": 29.5,
    "steady": 32.4,
    "strong": 32.1,
    "expert": 31.7,
}
_ANCHOR_SIGMA = 1.0


class Skill(NamedTuple):
    """What is believed of a player's strength: its mean, and how uncertain that is."""

    mu: float
    sigma: float

    @property
    def points(self) -> int:
        return round(_START_POINTS + (self.mu - _MODEL.mu) * _POINTS_PER_MU)

    def plus(self, points: int) -> "Skill":
        return Skill(self.mu + points / _POINTS_PER_MU, self.sigma)


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def anchored(mu: float) -> Skill:
    return Skill(mu, _ANCHOR_SIGMA)


def after_game(in_finishing_order: Sequence[Skill]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in in_finishing_order]
    return [Skill(rating.mu, rating.sigma) for (rating,) in _MODEL.rate(teams)]


def bots_near(points: float, seats: int, anchors: Mapping[str, float] = ANCHORS) -> list[str]:
    """The nearest rated bot for most seats, and the next nearest for variety."""
    first, second, *_ = sorted(anchors, key=lambda bot: abs(anchored(anchors[bot]).points - points))
    return [first, second, first][:seats]
