"""What a device asks and sends when its line is back. static/js/device/ is the only caller."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.devices import key_of
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.engine.record import InvalidRecordError
from games.engine.referee import parse_json
from games.offline import choices, owners, receiving, saved_form
from games.pages.replies import action
from games.rooms import admission, last_table
from games.rooms.views.bot_table import BotTableForm

# A whole club may come back on one Wi-Fi.
SENDINGS = throttle.Limit("offline-sendings", times=2000, seconds=3600)
MAX_CHANGES = 4000


@require_safe
@never_cache
def player(request: HttpRequest) -> HttpResponse:
    """Also gives a cached page the token that it lacks."""
    found = current_player(request)
    return JsonResponse(
        {
            "token": get_token(request),
            "player": found and owners.description_of(found, last_table.of(found)),
            "former": owners.former_keys_of(found) if found else {},
        }
    )


@action
def become_guest(request: HttpRequest) -> HttpResponse:
    """Apart from the games, so that an answer which is lost with its cookie takes none along."""
    admission.check_may_play(current_player(request))
    ensure_player(request)
    return JsonResponse({})


@action
def receive_game(request: HttpRequest) -> HttpResponse:
    owner = _owner(request)
    game = receiving.receive(saved_form.parsed(request.POST.get("game", "")), owner)
    return JsonResponse({"replay": game and game.get_absolute_url()})


@action
def receive_changes(request: HttpRequest) -> HttpResponse:
    owner = _owner(request)
    settings, table = _changes(request, "settings"), _changes(request, "table")
    unsaved = choices.save_settings(owner, settings)
    # A table that this site cannot deal is only not offered again.
    if table and (form := BotTableForm(table, reader=owner)).is_valid():
        last_table.remember(owner, **form.instance.choices)
    return JsonResponse(
        {"player": owners.description_of(owner, last_table.of(owner)), "unsaved": unsaved}
    )


@require_safe
@never_cache
def news(request: HttpRequest) -> HttpResponse:
    """The words for what the device has to tell, so that no other page carries them."""
    counts = {name: request.GET.get(name, "") for name in ("added", "unclaimed", "settings")}
    context = {name: int(n) if n.isdecimal() and len(n) < 7 else 0 for name, n in counts.items()}
    return render(request, "offline/news.html", context)


def _owner(request: HttpRequest) -> User:
    found = current_player(request)
    if found is None or request.POST.get("owner") != key_of(found):
        raise receiving.not_theirs()
    throttle.spend(SENDINGS, request)
    return found


def _changes(request: HttpRequest, name: str) -> Any:
    text, changes = request.POST.get(name, "{}"), None
    with suppress(InvalidRecordError):
        changes = parse_json(text) if len(text) <= MAX_CHANGES else None
    if not (isinstance(changes, dict) and all(isinstance(v, str | int) for v in changes.values())):
        raise saved_form.damaged(name)
    return changes
