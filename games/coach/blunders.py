"""A person's own mistakes, as their reviews found them."""

from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import User
from games.coach.mistakes import Mistake
from games.engine import Card
from games.models import Game, Review

# A mistake that adds this much to the chance of losing is a blunder.
BLUNDER = 0.10
_MOST_GAMES = 200


class Blunder(NamedTuple):
    """`move` counts from 1, so the position is `timeline_of(game).states[move - 1]`. `better` has
    the best card first, and then those as good. It `is_solved` if found by exact search."""

    game: Game
    seat: int
    move: int
    played: Card
    better: tuple[Card, ...]
    kind: Mistake
    cost: float
    is_solved: bool


def reviews_of(user: User) -> QuerySet[Review]:
    """Of the seats that this person held, whoever asked for them."""
    return Review.objects.filter(game__players__user=user, game__players__seat=F("seat"))


def blunders_of(user: User, *, least_cost: float = BLUNDER) -> list[Blunder]:
    """From their latest reviewed games, the newest first, in one query."""
    reviews = (
        reviews_of(user)
        .filter(choices__isnull=False, game__is_sealed=False)
        .select_related("game__room")
        .defer("judged", "game__setup", "game__snapshot")
        .order_by("-game__finished_at", "-game_id")
    )
    return [
        Blunder(
            review.game,
            review.seat,
            found["move"],
            found["played"],
            tuple(found["better"]),
            Mistake(found["kind"]),
            found["cost"],
            found["is_solved"],
        )
        for review in reviews[:_MOST_GAMES]
        for found in reversed(review.mistakes)
        if found["cost"] >= least_cost
    ]
