"""Gives back the points that people lost in games with a cheat, as rows of the ledger."""

from collections import Counter
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Sanction, SanctionKind
from games.models import Rating, RatingChange, Refund
from games.ranked.matchmaking import locked_queue

RECENT = timedelta(days=14)
MOST_POINTS = 150


def refund_opponents(mark: Sanction) -> list[Refund]:
    """Not to someone who dropped out, finished ahead of the cheat, or is marked too."""
    with locked_queue():
        standing = Refund.objects.filter(mark__lifted_at=None).values("player")
        losses = RatingChange.objects.filter(
            gain__lt=0,
            played_at__gte=timezone.now() - RECENT,
            player__dropped=False,
            player__game__players__user=mark.user_id,
            player__game__players__place__lt=F("player__place"),
        ).exclude(player__in=standing)
        marked = Sanction.objects.in_force(SanctionKind.CHEAT).values("user")
        given: Counter[int] = Counter()
        for earlier in mark.refunds.all():
            given[earlier.user_id] += earlier.points
        refunds = []
        for loss in losses.exclude(user__in=marked).order_by("user", "-games"):
            if points := min(-loss.gain, MOST_POINTS - given[loss.user_id]):
                given[loss.user_id] += points
                refunds.append(
                    Refund(
                        mark=mark,
                        user_id=loss.user_id,
                        player_id=loss.player_id,
                        points=points,
                        month=loss.month,
                    )
                )
        return _enter(refunds)


def take_back(mark: Sanction) -> list[Refund]:
    with locked_queue():
        return _enter(
            [
                Refund(
                    mark=mark,
                    user_id=row.user_id,
                    player_id=row.player_id,
                    points=-row.points,
                    month=row.month,
                )
                for row in Refund.objects.filter(mark=mark).order_by("user", "id")
            ]
        )


def _enter(refunds: list[Refund]) -> list[Refund]:
    """They come in order of person, which is the order in which games lock ratings."""
    for refund in refunds:
        rating = Rating.objects.select_for_update().get(pk=refund.user_id)
        refund.after_games = rating.games
        refund.apply_to(rating)
        refund.save()
        rating.save()
    return refunds
