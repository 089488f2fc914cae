"""How far the coach has come with a review. Its key is "GAME.SEAT"."""

from games.coach.reviews import turns_done
from games.models import Review
from games.news.subjects import States, Subject, Watches
from games.replays import access


def key_for(review: Review) -> str:
    return f"{review.game.key}.{review.seat}"


def progress_of(review: Review) -> str:
    return str(turns_done(review)) if review.due_at else "done"


def _read(watches: Watches) -> States:
    games = access.finished_games().filter(key__in={w.key.partition(".")[0] for w in watches})
    found = Review.objects.filter(game__in=games).select_related("game__room")
    reviews = {key_for(review): review for review in found.prefetch_related("game__players")}
    return {
        watch: progress_of(review)
        for watch in watches
        if (review := reviews.get(watch.key)) and access.may_watch(review.game, watch.user)
    }


REVIEW = Subject("review", _read, seconds=1)
