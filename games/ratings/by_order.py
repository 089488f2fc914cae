"""How games were rated up to release 0.1.0, by finishing order, and how such a rating carries over.

The ledger keeps those games' rows, and `recompute_ratings` must arrive at them again.
"""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.ratings.skill import NEWCOMER, POINTS_PER_MU, Skill

FIRST_SKILL = Skill(25.0, 25 / 3)
ESTABLISHED_AFTER = 10
# However many games it rests on, a rating by order is about this far from one by who lost.
_LEAST_CARRIED_SIGMA = 120 / POINTS_PER_MU


def after_game(in_finishing_order: Sequence[Skill]) -> list[Skill]:
    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in in_finishing_order]
    return [Skill(rating.mu, rating.sigma) for (rating,) in model.rate(teams)]


def carried_over(skill: Skill) -> Skill:
    """The same points, held loosely, because they measured something else."""
    return Skill(skill.mu, min(max(skill.sigma, _LEAST_CARRIED_SIGMA), NEWCOMER.sigma))
