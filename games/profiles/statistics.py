"""Figures over a set of one person's seats. Their cost follows that person's games alone."""

from itertools import groupby
from statistics import mean
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Q, QuerySet, Value, When

from games.display.levels import LEVELS
from games.models import Player


class Summary(NamedTuple):
    games: int
    bhaabi_percent: float
    chance_percent: float
    average_place: float
    chance_place: float
    streak: int
    best_streak: int
    tochoos_given: int
    tochoos_taken: int
    drops: int
    cards_by_a_bot: int
    games_with_a_bot: int


class Opponent(NamedTuple):
    """A person, or a bot of one name and level. `ahead` counts the games finished ahead of them."""

    name: str
    level: str
    is_bot: bool
    has_profile: bool
    games: int
    ahead: int

    @property
    def behind(self) -> int:
        return self.games - self.ahead


def summarise(seats: QuerySet[Player]) -> Summary | None:
    rows: Any = (
        seats.annotate(size=Count("game__players"))
        .order_by("game__finished_at", "game_id")
        .values_list(
            "size",
            "place",
            "is_bhaabi",
            "dropped",
            "tochoos_given",
            "tochoos_taken",
            "cards_by_a_bot",
            named=True,
        )
    )
    if not rows:
        return None
    # Dropping out counts as being the Bhaabi: leaving never beats losing.
    got_away = [not (row.is_bhaabi or row.dropped) for row in rows]
    runs = [len(list(run)) if escaped else 0 for escaped, run in groupby(got_away)]
    return Summary(
        games=len(rows),
        bhaabi_percent=100 * got_away.count(False) / len(rows),
        chance_percent=100 * mean(1 / row.size for row in rows),
        average_place=mean(row.place or 0 for row in rows),
        chance_place=mean((row.size + 1) / 2 for row in rows),
        streak=runs[-1],
        best_streak=max(runs),
        tochoos_given=sum(row.tochoos_given for row in rows),
        tochoos_taken=sum(row.tochoos_taken for row in rows),
        drops=sum(row.dropped for row in rows),
        cards_by_a_bot=sum(row.cards_by_a_bot for row in rows),
        games_with_a_bot=sum(row.cards_by_a_bot > 0 for row in rows),
    )


def opponents(seats: QuerySet[Player]) -> list[Opponent]:
    """The most often met first. Deleted accounts are left out."""
    rows = (
        seats.annotate(
            their_seat=F("game__players__seat"),
            their_place=F("game__players__place"),
            their_bot=F("game__players__bot"),
            bot_name=Case(When(their_bot="", then=Value("")), default=F("game__players__name")),
            is_remote_bot=F("game__players__is_remote"),
            username=F("game__players__user__username"),
            nickname=F("game__players__user__nickname"),
            active=F("game__players__user__is_active"),
        )
        .filter(~Q(their_seat=F("seat")), Q(active=True) | ~Q(their_bot=""))
        .values("their_bot", "bot_name", "is_remote_bot", "username", "nickname")
        .annotate(games=Count("pk"), ahead=Count("pk", filter=Q(place__lt=F("their_place"))))
        .order_by("-games", "bot_name", "their_bot", "username")
    )
    return [
        Opponent(
            name=row["bot_name"] or row["nickname"] or row["username"],
            level=str(LEVELS.get(row["their_bot"], row["their_bot"])),
            is_bot=bool(row["their_bot"] or row["is_remote_bot"]),
            has_profile=not row["their_bot"] and not row["nickname"],
            games=row["games"],
            ahead=row["ahead"],
        )
        for row in rows
    ]
