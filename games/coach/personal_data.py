"""The reviews of a person's seats are their data, whoever asked for them."""

from typing import Any

from accounts.models import User
from games.coach.accuracy import accuracy_of
from games.coach.blunders import reviews_of


def exported(user: User) -> dict[str, Any]:
    accuracy = accuracy_of(user)
    reviews = reviews_of(user).filter(game__is_sealed=False).order_by("game_id")
    return {
        "accuracy": accuracy and {"percent": accuracy.percent, "games": len(accuracy.games)},
        "reviews": [
            {"game": key, "seat": seat, "choices": choices, "mistakes": mistakes}
            for key, seat, choices, mistakes in reviews.values_list(
                "game__key", "seat", "choices", "mistakes"
            )
        ],
    }


def erase(user: User) -> None:
    reviews_of(user).delete()
