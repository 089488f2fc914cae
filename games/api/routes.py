from typing import Any, Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.pagination import paginate

from accounts.players import account_named
from games.api import schemas
from games.api.schemas import Problem
from games.ladder import standings
from games.models import Audience, Game, LadderEntry
from games.profiles import careers
from games.ranked import leaderboard
from games.replays import access, records

router = Router()


def _listed(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.defer("setup", "snapshot").prefetch_related("players").order_by("-id")


@router.get("/games", response=list[schemas.GameSummary], tags=["games"])
@paginate
def list_games(request: HttpRequest) -> QuerySet[Game]:
    """Finished public games, the latest first."""
    return _listed(access.finished_games().filter(audience=Audience.EVERYONE, is_aborted=False))


@router.get(
    "/games/{slug:key}",
    response={200: schemas.GameRecord, 404: Problem},
    exclude_unset=True,
    tags=["games"],
)
def get_game(request: HttpRequest, key: str) -> dict[str, Any]:
    """A finished game that is public or shared. Any other is not found."""
    shown = access.finished_games().filter(daily_hand=None).exclude(audience=Audience.PLAYERS)
    return records.record_of(get_object_or_404(shown, key=key))


@router.get("/players/{name}", response={200: schemas.Profile, 404: Problem}, tags=["players"])
def get_player(request: HttpRequest, name: str) -> dict[str, Any]:
    user = account_named(name)
    summary = careers.figures_of(user.pk, None).totals.summary()
    rating = leaderboard.rating_of(user.pk)
    return {
        "name": user.name,
        "is_bot": hasattr(user, "bot_account"),
        "rating": rating
        and {
            "points": rating.points,
            "games": rating.games,
            "margin": rating.skill.margin,
            "is_provisional": rating.is_provisional,
            "place": leaderboard.all_time().place_of(user.pk),
        },
        "games": summary.games if summary else 0,
        "bhaabi_percent": summary and summary.bhaabi_percent,
        "average_place": summary and summary.average_place,
    }


@router.get(
    "/players/{name}/games",
    response={200: list[schemas.GameSummary], 404: Problem},
    tags=["players"],
)
@paginate
def list_players_games(request: HttpRequest, name: str) -> QuerySet[Game]:
    """Their finished public games, the latest first."""
    seats = access.listed_seats(account_named(name), None)
    return _listed(Game.objects.filter(pk__in=seats.values("game")))


@router.get("/leaderboard", response=list[schemas.LeaderboardRow], tags=["leaderboards"])
def get_leaderboard(
    request: HttpRequest, period: Literal["all", "month"] = "all"
) -> list[dict[str, Any]]:
    """The top hundred people: by rating, or by this month's gain."""
    monthly = period == "month"
    rows = (leaderboard.this_month() if monthly else leaderboard.all_time()).top()
    return [
        {
            "place": row.place,
            "name": row.name,
            "points": row.points,
            "games": row.games,
            "is_provisional": row.is_provisional,
            "month_gain": row.month_gain if monthly else None,
        }
        for row in rows
    ]


@router.get("/ladder", response=list[schemas.LadderRow], tags=["leaderboards"])
def get_ladder(request: HttpRequest) -> list[LadderEntry]:
    """The bots that have played, the strongest first."""
    return [entry for entry in standings.ranking() if entry.games]
