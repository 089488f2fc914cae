"""Established people who have played lately, by rating or by this month's gain."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Sanction, SanctionKind, User
from accounts.queries import FromNow, built_once, count_of, first
from games.models import Rating
from games.models.rating import Standing
from games.ratings import by_order
from games.ratings.skill import ESTABLISHED_SIGMA, FRESH_DAYS

# While a rating is fresh, its stored uncertainty is the true one.
ACTIVE_DAYS = FRESH_DAYS
LENGTH = 100
_SHOWN = ("user", "user__username", "points", "month_gain", "month_games")


class Row(NamedTuple):
    place: int
    games: int
    is_provisional: bool
    user_id: int
    name: str
    points: int
    month_gain: int
    month_games: int


class Board(NamedTuple):
    # Its first day. The board of all time has none.
    month: str | None

    def top(self) -> list[Row]:
        """Equal figures share a place."""
        rows, now, place, above = [], timezone.now(), 0, None
        for number, (figure, *shown) in enumerate(_best(self.month), start=1):
            place, above = place if figure == above else number, figure
            standing = Standing._make(shown[len(_SHOWN) :])
            is_provisional = standing.skill_at(now).is_provisional
            rows.append(Row._make([place, standing.games, is_provisional, *shown[: len(_SHOWN)]]))
        return rows

    def place_of(self, user_id: int) -> int | None:
        return first(_place(self.month, user_id))


def all_time() -> Board:
    return Board(None)


def this_month() -> Board:
    return Board(timezone.now().date().replace(day=1).isoformat())


def rating_of(user_id: int) -> Rating | None:
    return first(_rating(user_id))


@built_once
def _rating(user_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(pk=user_id, games__gt=0)


@built_once
def _best(month: str | None) -> QuerySet[Any, Any]:
    eligible, column = _eligible(month)
    best = eligible.annotate(figure=F(column)).order_by(f"-{column}", "user")
    return best.values_list("figure", *_SHOWN, *Standing._fields)[:LENGTH]


@built_once
def _place(month: str | None, user_id: int) -> QuerySet[Any, Any]:
    eligible, column = _eligible(month)
    ahead = count_of(eligible.filter(**{f"{column}__gt": OuterRef(column)}))
    return eligible.filter(pk=user_id).values_list(Subquery(ahead) + 1, flat=True)


def _eligible(month: str | None) -> tuple[QuerySet[Rating], str]:
    """With the column that ranks them."""
    if month is not None:
        return _people().filter(month=month), "month_gain"
    lately = FromNow(-timedelta(days=ACTIVE_DAYS))
    # Whoever had earned a place by finishing order keeps it while their rating settles again.
    earned = Q(sigma__lte=ESTABLISHED_SIGMA) | Q(games_by_order__gte=by_order.ESTABLISHED_AFTER)
    return _people().filter(earned, last_played_at__gte=lately), "points"


def _people() -> QuerySet[Rating]:
    # Few accounts are closed, so this is cheaper than joining every rating to its user.
    closed = User.objects.filter(is_active=False).values("pk")
    cheats = Sanction.objects.in_force(SanctionKind.CHEAT).order_by().values("user")
    return Rating.objects.exclude(user__in=closed).exclude(user__in=cheats)
