"""Puts the apps' parts of the JSON API together. It is described at /api/v1/openapi.json."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from accounts import throttle
from games.api.routes import router as games
from tournaments.api import router as tournaments

REQUESTS = throttle.Limit("api", times=300, seconds=60)

api = NinjaAPI(
    title="Getaway",
    version="1",
    description=f"Public games, players, leaderboards and standings. It is read-only and needs no "
    f"token. Each address may make {REQUESTS.times} requests a minute.",
    urls_namespace="api",
    docs_url=None,
)


def _open_to_all_within_limits(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            throttle.spend(REQUESTS, request)
            response = run(request, **arguments)
        except throttle.ThrottledError:
            detail = f"The limit is {REQUESTS.times} requests a minute."
            response = api.create_response(request, {"detail": detail}, status=429)
            response["Retry-After"] = REQUESTS.seconds
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return guarded


api.add_decorator(_open_to_all_within_limits, mode="view")
api.add_router("", games)
api.add_router("", tournaments)
