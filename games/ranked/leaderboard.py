"""Established people who have played lately, by rating or by this month's gain."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Sanction, SanctionKind, User
from games.models import Rating
from games.ratings import by_order
from games.ratings.skill import ESTABLISHED_SIGMA, FRESH_DAYS

# While a rating is fresh, its stored uncertainty is the true one.
ACTIVE_DAYS = FRESH_DAYS
LENGTH = 100


class Row(NamedTuple):
    place: int
    rating: Rating


class Board(NamedTuple):
    eligible: QuerySet[Rating]
    column: str

    def top(self) -> list[Row]:
        """Equal figures share a place."""
        rows: list[Row] = []
        best = self.eligible.select_related("user").order_by(f"-{self.column}", "user")[:LENGTH]
        for place, rating in enumerate(best, start=1):
            tied = rows and getattr(rows[-1].rating, self.column) == getattr(rating, self.column)
            rows.append(Row(rows[-1].place if tied else place, rating))
        return rows

    def row_of(self, user_id: int) -> Row | None:
        if (rating := self.eligible.filter(pk=user_id).first()) is None:
            return None
        ahead = self.eligible.filter(**{f"{self.column}__gt": getattr(rating, self.column)})
        return Row(ahead.count() + 1, rating)


def all_time() -> Board:
    lately = timezone.now() - timedelta(days=ACTIVE_DAYS)
    # Whoever had earned a place by finishing order keeps it while their rating settles again.
    earned = Q(sigma__lte=ESTABLISHED_SIGMA) | Q(games_by_order__gte=by_order.ESTABLISHED_AFTER)
    return Board(_people().filter(earned, last_played_at__gte=lately), "points")


def this_month() -> Board:
    return Board(_people().filter(month=timezone.now().date().replace(day=1)), "month_gain")


def _people() -> QuerySet[Rating]:
    # Few accounts are closed, so this is cheaper than joining every rating to its user.
    closed = User.objects.filter(is_active=False).values("pk")
    cheats = Sanction.objects.in_force(SanctionKind.CHEAT).order_by().values("user")
    return Rating.objects.exclude(user__in=closed).exclude(user__in=cheats)
