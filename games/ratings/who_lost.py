"""Ratings from who lost. docs/figures.md has the comparison that chose the model.

A seat's risk of losing is in proportion to exp(-strength - luck of its deal). Each belief is a
normal curve, which one step of an extended Kalman filter moves after a game.

Stored ratings must recompute to the same numbers, so a change here needs a carry-over of its own.
"""

from collections.abc import Sequence
from enum import Enum, auto
from math import exp, sqrt
from typing import NamedTuple

from games.ratings.matching import TABLE_SIZE
from games.ratings.skill import MU_PER_LOGIT, POINTS_PER_MU, Skill

# People change, so each game adds this variance, and a rating never stops moving.
_DRIFT = (4 / POINTS_PER_MU) ** 2


class Fate(Enum):
    GOT_AWAY = auto()
    BHAABI = auto()
    # Also when that made them the Bhaabi.
    DROPPED = auto()


class Seat(NamedTuple):
    skill: Skill
    fate: Fate
    # From `luck.of_deal`.
    luck: float = 0


def risks(seats: Sequence[Seat]) -> list[float]:
    """Each seat's chance of losing, as it stood at the deal."""
    logits = [seat.skill.mu / MU_PER_LOGIT + seat.luck for seat in seats]
    weights = [exp(min(logits) - logit) for logit in logits]
    return [weight / sum(weights) for weight in weights]


def after_game(seats: Sequence[Seat]) -> list[Skill]:
    """Getting away earns the risk that was run, whoever lost and however many dropped out.

    The Bhaabi pays for those who got away, so others' quitting costs those who stay nothing on
    average. Whoever drops out pays for the whole table, which is the most that a game can cost.
    """
    seats = [seat._replace(skill=seat.skill.loosened(_DRIFT)) for seat in seats]
    table = list(zip(seats, risks(seats), strict=True))
    return [
        _updated(seat, risk, table[:index] + table[index + 1 :])
        for index, (seat, risk) in enumerate(table)
    ]


def _updated(seat: Seat, risk: float, others: Sequence[tuple[Seat, float]]) -> Skill:
    theirs = sum(share for _, share in others)
    if seat.fate is Fate.GOT_AWAY:
        surprise = risk
    elif seat.fate is Fate.BHAABI:
        surprise = -sum(share for other, share in others if other.fate is Fate.GOT_AWAY)
    else:
        surprise = -theirs

    own = _variance(seat)
    rivals = sum((share / theirs) ** 2 * _variance(other) for other, share in others)
    information = risk * theirs
    step = own / (1 + information * (own + rivals))
    # A game tells of skill only among those who played it out.
    played_out = sum(share for other, share in others if other.fate is not Fate.DROPPED) / theirs
    learnt = 0 if seat.fate is Fate.DROPPED else played_out * information * step
    return Skill(
        seat.skill.mu + MU_PER_LOGIT * step * surprise, seat.skill.sigma * sqrt(1 - learnt)
    )


def _variance(seat: Seat) -> float:
    return (seat.skill.sigma / MU_PER_LOGIT) ** 2


def games_to_establish(skill: Skill) -> int:
    """About how many more it takes, at tables of equals."""
    games = 0
    while skill.is_provisional:
        table = [Seat(skill, Fate.BHAABI), *[Seat(skill, Fate.GOT_AWAY)] * (TABLE_SIZE - 1)]
        skill, games = skill._replace(sigma=after_game(table)[0].sigma), games + 1
    return games
