"""Asks before a new game against bots takes the place of one that is unfinished."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import current_player
from games.live.table import Deal
from games.pages.posts.answers import KEY_FIELD
from games.rooms import solo

_View = Callable[..., HttpResponse]
_GIVE_UP = "give_up"


def one_at_a_time(kind: solo.Solo) -> Callable[[_View], _View]:
    """For a post that opens a room of this kind."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            player, given_up = current_player(request), request.POST.get(_GIVE_UP, "")
            table = solo.unfinished(player, kind) if player else None
            if table and table.deal and table.deal.game.key != given_up:
                return _question(request, kind, table.deal)
            # The new room comes first, so that nothing is given up for one that is refused.
            response = view(request, *args, **kwargs)
            if player:
                solo.close_earlier(player, kind, given_up)
            return response

        return wrapper

    return decorate


def _question(request: HttpRequest, kind: solo.Solo, deal: Deal) -> HttpResponse:
    spent = ("csrfmiddlewaretoken", KEY_FIELD, _GIVE_UP)
    context = {
        "game": deal.game,
        "is_lesson": kind is solo.Solo.LESSON,
        "fields": [(name, value) for name, value in request.POST.items() if name not in spent],
    }
    return render(request, "rooms/unfinished.html", context)
