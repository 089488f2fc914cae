from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.models import Player

PAGE_SIZE = 20


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = player.seats.all() if player else Player.objects.none()
    finished = (
        seats.filter(place__isnull=False, game__room__lesson="")
        .select_related("game__room")
        .prefetch_related("game__players")
        .order_by("-game_id")
    )
    page = Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "rooms/history.html", {"page": page})
