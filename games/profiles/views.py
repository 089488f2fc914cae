"""A person's page, and their downloads."""

from collections.abc import Callable, Iterator
from datetime import date

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.models import User
from accounts.players import account_named, current_player
from games.coach import accuracy
from games.display.charts import line_chart
from games.display.fragments import drawn, remembered
from games.models import Player
from games.pages import indexing
from games.profiles import careers, export
from games.profiles.filters import HistoryFilter
from games.profiles.opponents import opponents_in
from games.profiles.totals import LATEST, Totals
from games.ranked import leaderboard
from games.replays.access import listed_seats

CHARTED_GAMES = 200
DOWNLOADS = throttle.Limit("downloads", times=10, seconds=3600)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    owner = account_named(name)
    if not owner.hides_from_search:
        about = _("The rating and public games of %(name)s, who plays the card game Getaway.")
        indexing.allow(request, about % {"name": owner.name}, reverse("profile", args=[owner.name]))
    return _profile_page(request, owner)


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    """One's own page, which a guest has too."""
    if player := current_player(request):
        return _profile_page(request, player)
    return render(request, "profiles/nobody.html")


def _profile_page(request: HttpRequest, owner: User) -> HttpResponse:
    viewer, lists_everyone = current_player(request), "all" in request.GET
    totals, met = careers.figures_of(owner.pk, viewer.pk if viewer else None, whole=lists_everyone)
    filters = HistoryFilter(request.GET)
    context = {
        "owner": owner,
        "is_own": viewer == owner,
        "is_blocked": viewer is not None and viewer.blocks.filter(blocked=owner).exists(),
        "rating": leaderboard.rating_of(owner.pk),
        "place": leaderboard.all_time().place_of(owner.pk),
        **_course_of_rating(owner),
        "summary": totals.summary(),
        "opponents": opponents_in(totals, None if lists_everyone else careers.SHORT_LIST),
        "opponents_met": met,
        "lists_everyone": lists_everyone,
        "plays_daily": owner.daily_entries.exists,
        "filters": filters,
        "page": _history(filters.narrow(listed_seats(owner, viewer)), totals, request.GET),
        **(accuracy.section_for(owner) if viewer == owner else {}),
        **(viewer or User()).words._asdict(),
    }
    return render(request, "profiles/profile.html", context)


def _history(seats: QuerySet[Player], totals: Totals, asked: QueryDict) -> Page[Player]:
    """The totals know the first page and the count, so only a filter or a later page reads all."""
    is_usual = not any(map(asked.get, ("page", *HistoryFilter.base_fields)))
    history = (
        (seats.filter(game__in=totals.latest) if is_usual else seats)
        .select_related("game__room", "rating_change")
        .defer("game__setup", "game__snapshot")
        .prefetch_related("game__players")
        .order_by("-game__finished_at", "-game_id")
    )
    pages = Paginator(history, LATEST)
    if is_usual:
        pages.count = totals.games
    return pages.get_page(asked.get("page"))


def _course_of_rating(owner: User) -> dict[str, object]:
    told = ("games", "is_by_order", "played_at", "points", "gain")
    changes = list(owner.rating_changes.order_by("-games").values(*told)[:CHARTED_GAMES])
    if not changes:
        return {}
    points = [changes[-1]["points"] - changes[-1]["gain"], *(c["points"] for c in changes[::-1])]
    rows = (
        {name: str(change[name]) for name in ("games", "points")}
        | {"is_by_order": change["is_by_order"], "gain": f"{change['gain']:+d}"}
        | {"day": _day(change["played_at"].date())}
        for change in changes
    )
    return {
        "changes": changes,
        "rating_rows": drawn("profiles/rating_row", *rows),
        "chart": line_chart([points], round_to=25),
        "course": {"first": points[0], "low": min(points), "high": max(points)},
    }


@remembered
def _day(day: date) -> str:
    return date_format(day, "j M Y")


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
