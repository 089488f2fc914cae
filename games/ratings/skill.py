"""What is believed of a player's strength, and the scale on which it is shown."""

from collections.abc import Mapping
from math import ceil, log, sqrt
from typing import NamedTuple

_START_MU, _START_POINTS = 25.0, 1500
POINTS_PER_MU = 40
# Elo's scale: of two players at a table, one who is 400 points ahead loses a tenth as often.
MU_PER_LOGIT = 400 / log(10) / POINTS_PER_MU
Z_95 = 1.96

# A rating is provisional until its 95% interval reaches no further than so many points.
ESTABLISHED_WITHIN = 150
ESTABLISHED_SIGMA = ESTABLISHED_WITHIN / Z_95 / POINTS_PER_MU
# After so many days with no game a rating grows less sure, by this variance a day.
FRESH_DAYS = 30
_RUST = (3.5 / POINTS_PER_MU) ** 2

# The bots' strengths until a site's own ladder knows them, from `make bench ARGS=ladder`.
ANCHORS = {
    "random": 18.8,
    "careless": 23.9,
    "baseline": 25.0,
    "casual": 28.6,
    "steady": 30.7,
    "strong": 32.9,
    "expert": 35.2,
}
_ANCHOR_SIGMA = 1.0


class Skill(NamedTuple):
    """The mean of a player's strength, and how uncertain that is."""

    mu: float
    sigma: float

    @property
    def points(self) -> int:
        return round(_START_POINTS + (self.mu - _START_MU) * POINTS_PER_MU)

    @property
    def margin(self) -> int:
        """Half the width of the 95% interval, in points."""
        return ceil(Z_95 * self.sigma * POINTS_PER_MU)

    @property
    def is_provisional(self) -> bool:
        return self.sigma > ESTABLISHED_SIGMA

    def plus(self, points: int) -> "Skill":
        return Skill(self.mu + points / POINTS_PER_MU, self.sigma)

    def loosened(self, variance: float) -> "Skill":
        """Less sure, but never less than of someone who has not played at all."""
        return Skill(self.mu, min(sqrt(self.sigma**2 + variance), NEWCOMER.sigma))

    def after_days_away(self, days: int) -> "Skill":
        return self.loosened(_RUST * (days - FRESH_DAYS)) if days > FRESH_DAYS else self


NEWCOMER = Skill(_START_MU, 200 / POINTS_PER_MU)


def anchored(mu: float) -> Skill:
    return Skill(mu, _ANCHOR_SIGMA)


def nearest_first(points: float, anchors: Mapping[str, float]) -> list[str]:
    return sorted(anchors, key=lambda bot: abs(anchored(anchors[bot]).points - points))


def bots_near(points: float, seats: int, anchors: Mapping[str, float] = ANCHORS) -> list[str]:
    """The nearest rated bot for most seats, and the next nearest for variety."""
    first, second, *_ = nearest_first(points, anchors)
    return [first, second, first][:seats]
