"""A person's page, and their downloads."""

from collections.abc import Callable, Iterator

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.models import User
from accounts.players import account_named, current_player
from games.coach import accuracy
from games.display.charts import line_chart
from games.profiles import export, statistics
from games.profiles.filters import HistoryFilter
from games.ranked import leaderboard
from games.replays.access import listed_seats

PAGE_SIZE = 15
SHORT_LIST = 8
CHARTED_GAMES = 200
DOWNLOADS = throttle.Limit("downloads", times=10, seconds=3600)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    return _profile_page(request, account_named(name))


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    """One's own page, which a guest has too."""
    if player := current_player(request):
        return _profile_page(request, player)
    return render(request, "profiles/nobody.html")


def _profile_page(request: HttpRequest, owner: User) -> HttpResponse:
    viewer = current_player(request)
    seats = listed_seats(owner, viewer)
    counted = seats.filter(game__is_practice=False)
    filters = HistoryFilter(request.GET)
    history = (
        filters.narrow(seats)
        .select_related("game__room", "rating_change")
        .defer("game__setup", "game__snapshot")
        .prefetch_related("game__players")
        .order_by("-game__finished_at", "-game_id")
    )
    changes = list(owner.rating_changes.order_by("-games")[:CHARTED_GAMES])
    points = [change.points for change in reversed(changes)]
    if changes:
        points.insert(0, changes[-1].points - changes[-1].gain)
    met = statistics.opponents(counted)
    context = {
        "owner": owner,
        "is_own": viewer == owner,
        "is_blocked": viewer is not None and viewer.blocks.filter(blocked=owner).exists(),
        "rating": leaderboard.rating_of(owner.pk),
        "place": leaderboard.all_time().place_of(owner.pk),
        "changes": changes,
        "chart": line_chart([points], round_to=25) if points else None,
        "course": points and {"first": points[0], "low": min(points), "high": max(points)},
        "summary": statistics.summarise(counted),
        "opponents": met if "all" in request.GET else met[:SHORT_LIST],
        "opponents_met": len(met),
        "plays_daily": owner.daily_entries.exists,
        "filters": filters,
        "page": Paginator(history, PAGE_SIZE).get_page(request.GET.get("page")),
        **(accuracy.section_for(owner) if viewer == owner else {}),
        **(viewer or User()).words._asdict(),
    }
    return render(request, "profiles/profile.html", context)


@require_safe
@never_cache
def download_games(request: HttpRequest) -> HttpResponseBase:
    return _download(request, export.record_lines, "getaway-games.jsonl", "application/jsonl")


@require_safe
@never_cache
def download_data(request: HttpRequest) -> HttpResponseBase:
    return _download(request, export.all_data, "getaway-data.json", "application/json")


def _download(
    request: HttpRequest, pieces_for: Callable[[User], Iterator[str]], name: str, content_type: str
) -> HttpResponseBase:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    throttle.spend(DOWNLOADS, player.pk)
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    kind = f"{content_type}; charset=utf-8"
    return StreamingHttpResponse(pieces_for(player), content_type=kind, headers=headers)
