"""Which lane a request waits in, behind whom, and for how long."""

import re
from functools import cache, lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from accounts.sessions.cookies import session_key_in
from games.live import capacity
from games.sockets import precedence
from games.sockets.lanes import Lane, Rank

# Each place is a thread and, but for a file, one of the connections in `environment.database`.
PAGES = Lane("pages", working=2, most=5, gives_way_to_moves=True, on_overflow=capacity.note_full)
DOWNLOADS = Lane("downloads", working=2, most=2)
FILES = Lane("files", working=2, most=4)
CHECKS = Lane("checks", working=2, most=2)

PATIENCE_SECONDS = 15
# Refused, they would only come back at the end of the queue. A proxy waits for a minute.
_PATIENCE_OF_A_PLAYER = 45
# Its page would give up after three, and take the line to be dead.
_PATIENCE_OF_A_PART = 2
# Given to a visitor who has been turned away and has waited, for their next try.
WAITED_COOKIE = "waited"
_IN_A_ROOM = re.compile(r"/r/([A-Z0-9]{6})/")
_OF_AN_EVENT = "/e/"
_LANE_OF_ROUTE = {
    "metrics": CHECKS,
    "service_worker": FILES,
    **dict.fromkeys(["sitemap", "sitemap_section"], DOWNLOADS),
    **dict.fromkeys(["download_games", "download_data"], DOWNLOADS),
    **dict.fromkeys(["event_standings_csv", "event_results_csv"], DOWNLOADS),
    **dict.fromkeys(["season_csv", "club_season_csv"], DOWNLOADS),
}


def lane_for(request: HttpRequest) -> Lane:
    if request.method not in ("GET", "HEAD"):
        return PAGES
    if request.path.startswith(settings.STATIC_URL):
        return FILES
    return CHECKS if request.path.startswith("/health/") else _lane_at(request.path[:200])


@lru_cache(1000)
def _lane_at(path: str) -> Lane:
    try:
        route = resolve(path)
    except Resolver404:
        return PAGES
    return _LANE_OF_ROUTE.get(route.view_name, PAGES)


async def rank_of(request: HttpRequest, lane: Lane) -> Rank:
    if lane is FILES:  # Whoever asks has been let in, and their page is of no use without it.
        return Rank.UNDER_WAY
    code, session_key = _room_of(request), session_key_in(request.COOKIES)
    if lane is PAGES and code and session_key:
        return await precedence.rank_in(lane, precedence.Person(session_key, code), Rank.UNDER_WAY)
    is_a_post = request.method == "POST" and not is_for_a_new_game(request)
    rank = Rank.UNDER_WAY if is_a_post or WAITED_COOKIE in request.COOKIES else Rank.OTHER
    # Until an event's page has loaded, its reader cannot hear the call to their table.
    is_a_whole_page = lane is PAGES and "X-Version" not in request.headers
    if is_a_whole_page and session_key and request.path.startswith(_OF_AN_EVENT):
        return await precedence.rank_in(lane, precedence.Person(session_key, ""), rank)
    return rank


def key_of(request: HttpRequest, lane: Lane) -> str:
    return (_room_of(request) or session_key_in(request.COOKIES)) if lane is PAGES else ""


def patience_of(request: HttpRequest, rank: Rank) -> float:
    if request.headers.get("X-Version"):
        return _PATIENCE_OF_A_PART
    return _PATIENCE_OF_A_PLAYER if rank <= Rank.CALLED else PATIENCE_SECONDS


def is_for_a_new_game(request: HttpRequest) -> bool:
    """The one way to a game that a crowd of newcomers takes. The rest are refused as they deal."""
    return request.method in ("POST", "HEAD") and request.path == _path_of("play_bots")


def is_a_probe(request: HttpRequest) -> bool:
    """A page takes a slow answer to this for a dead line, and sends more, so it never waits."""
    return request.method == "GET" and request.path == _path_of("version")


@cache
def _path_of(route: str) -> str:
    return reverse(route)


def _room_of(request: HttpRequest) -> str:
    return found[1] if (found := _IN_A_ROOM.match(request.path)) else ""
