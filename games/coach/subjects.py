"""How far the coach has come: with a review, whose key is "GAME.SEAT", and with one's own games."""

from collections import Counter

from django.db.models import F

from games.coach.reviews import turns_done
from games.models import Review
from games.news.subjects import States, Subject, Watches, people_among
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


def _read_waiting(watches: Watches) -> States:
    people = people_among(watches)
    theirs = Review.objects.filter(
        due_at__isnull=False,
        game__players__user__in=set(people.values()),
        game__players__seat=F("seat"),
    )
    waiting = Counter(theirs.values_list("game__players__user", flat=True))
    return {watch: str(waiting[user.pk]) for watch, user in people.items()}


REVIEW = Subject("review", _read, seconds=1)
ACCURACY = Subject("accuracy", _read_waiting)
