"""What the memory benchmark asks of a running site's database: see `Site.call`."""

from django.db import transaction

from games.coach import reviews
from games.models import Game, Review, Room
from tests.support.staging import sign_in_many


@transaction.atomic
def accounts(count):
    return [(user.name, session) for user, session in sign_in_many(count)]


def keep_reviews_coming():
    """Returns what has been done so far."""
    finished = Game.objects.filter(finished_at__isnull=False, room__isnull=False)
    is_idle = not Review.objects.exclude(due_at=None).exists()
    game = finished.filter(reviews=None).order_by("-pk").first()
    if is_idle and game and (turns := len(reviews.turns_of(game, 0))):
        game.reviews.create(seat=0, turns=turns)
    return {
        "games": finished.count(),
        "rooms": Room.objects.count(),
        "reviews": Review.objects.filter(due_at=None).count(),
    }
