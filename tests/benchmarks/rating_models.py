"""The candidates. Each takes a table's skills and its game, and returns their skills after it."""

from collections.abc import Callable
from typing import NamedTuple

from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull

from games.ratings import by_order, luck, who_lost
from games.ratings.skill import NEWCOMER, POINTS_PER_MU, Skill
from games.ratings.who_lost import Fate, Seat


class Candidate(NamedTuple):
    first: Skill
    rate: Callable
    knows_the_deal: bool = False


def openskill(model, *, tied):
    def rate(skills, game):
        places = [game.order.index(seat) for seat in range(4)]
        teams = [[model.rating(*skill)] for skill in skills]
        ranks = [place // 3 for place in places] if tied else places
        return [Skill(one.mu, one.sigma) for (one,) in model.rate(teams, ranks=ranks)]

    return Candidate(by_order.FIRST_SKILL, rate)


def seats_of(skills, game, lucks=(0, 0, 0, 0)):
    return [
        Seat(skill, Fate.BHAABI if seat == game.order[-1] else Fate.GOT_AWAY, lucks[seat])
        for seat, skill in enumerate(skills)
    ]


def fixed_steps(skills, game):
    seats = seats_of(skills, game)
    return [
        Skill(seat.skill.mu + (risk - (seat.fate is Fate.BHAABI)) * 32 / POINTS_PER_MU, 0)
        for seat, risk in zip(seats, who_lost.risks(seats), strict=True)
    ]


def bayesian(skills, game):
    return who_lost.after_game(seats_of(skills, game))


def bayesian_with_luck(skills, game):
    return who_lost.after_game(seats_of(skills, game, luck.of_deal(game.setup)))


BY_ORDER, USED = "finishing order, Plackett-Luce", "who lost, Bayesian, with the deal"
CANDIDATES = {
    BY_ORDER: openskill(PlackettLuce(), tied=False),
    "ties, Plackett-Luce": openskill(PlackettLuce(), tied=True),
    "ties, Bradley-Terry": openskill(BradleyTerryFull(), tied=True),
    "ties, Thurstone-Mosteller": openskill(ThurstoneMostellerFull(), tied=True),
    "who lost, Elo steps of 32": Candidate(NEWCOMER, fixed_steps),
    "who lost, Bayesian": Candidate(NEWCOMER, bayesian),
    USED: Candidate(NEWCOMER, bayesian_with_luck, knows_the_deal=True),
}
