"""A finished game's page, its frames and its record; and uploading one."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import throttle
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.display.charts import line_chart
from games.display.commands import REPLAY_COMMANDS
from games.display.customs import words_of
from games.display.fragments import for_template
from games.display.rules import option_names
from games.engine.record import MAX_MOVES
from games.errors import RefusedError
from games.models import Game
from games.pages.links import shareable_url
from games.replays import access, practice, records
from games.replays.endings import finishers
from games.replays.frames import Viewing
from games.replays.timeline import timeline_of
from games.rooms.opening import NEW_ROOMS
from games.rooms.solo import Solo
from games.rooms.views.solo import one_at_a_time


def of_a_replay(
    view: Callable[[HttpRequest, Viewing], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Finds the game, checks who is asking, and turns a refusal into a message on its page."""

    @wraps(view)
    @never_cache
    def wrapper(request: HttpRequest, key: str) -> HttpResponse:
        games = access.finished_games().select_related("room").prefetch_related("players__user")
        game, viewer = games.filter(key=key).first(), current_player(request)
        if game is None or access.would_spoil(game, viewer):
            unseen = game or get_object_or_404(Game, key=key, is_sealed=True)
            context = {
                "day": unseen.daily_hand and unseen.daily_hand.day,
                "would_spoil": access.would_spoil(unseen, viewer),
            }
            return render(request, "replays/sealed.html", context, status=403)
        if not access.may_watch(game, viewer):
            return render(request, "replays/private.html", status=403)
        own_seat = access.seat_of(game, viewer)
        seat = number_in(request, "seat", below=len(game.players.all()))
        try:
            return view(request, Viewing(game, timeline_of(game), viewer or User(), own_seat, seat))
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return _back_to(request, game)

    return wrapper


def _back_to(request: HttpRequest, game: Game) -> HttpResponse:
    return redirect(reverse("replay", args=[game.key], query=place_in(request)))


def place_in(request: HttpRequest) -> dict[str, int]:
    """The move and the seat that were on show, for the way back to them."""
    numbers = {name: number_in(request, name, below=MAX_MOVES + 1) for name in ("move", "seat")}
    return {name: number for name, number in numbers.items() if number is not None}


def number_in(request: HttpRequest, name: str, *, below: int) -> int | None:
    text = request.POST.get(name, request.GET.get(name, ""))
    return int(text) if text.isdecimal() and len(text) < 7 and int(text) < below else None


def move_in(request: HttpRequest, viewing: Viewing, name: str = "move") -> int | None:
    return number_in(request, name, below=viewing.timeline.length + 1)


def no_such_move(viewing: Viewing) -> HttpResponse:
    wording = _("The move must be from 0 to %(last)d.") % {"last": viewing.timeline.length}
    return JsonResponse({"refused": wording}, status=400)


@require_safe
@of_a_replay
def replay(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    game, timeline, sitters = viewing.game, viewing.timeline, viewing.sitters
    first = viewing.frame(move_in(request, viewing) or 0)
    players = list(game.players.all())
    sizes = [[len(state.hands[p.seat]) for state in timeline.states] for p in players]
    context = {
        "game": game,
        "viewing": viewing,
        "part": for_template(first["html"]),
        "first": {**first, "html": {}, "trick_ends": timeline.trick_ends},
        "sitters": sitters,
        "finishers": finishers(game, timeline),
        "may_report": bool(access.reportable(game, viewing.viewer)),
        "may_play_on": practice.may_play_on(game),
        "may_delete": access.is_uploader(game, viewing.viewer),
        "moves": list(viewing.listed_moves()),
        "chart": line_chart(sizes, round_to=2),
        "size_rows": [(move, [line[move] for line in sizes]) for move in timeline.trick_ends],
        "rules": option_names(timeline.record.setup.rules),
        "commands": REPLAY_COMMANDS,
        "link": shareable_url(request, game.get_absolute_url()),
        **words_of(viewing.manner)._asdict(),
    }
    return render(request, "replays/replay.html", context)


@require_safe
@of_a_replay
def frame(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    move = move_in(request, viewing)
    if move is None:
        return no_such_move(viewing)
    return JsonResponse(viewing.frame(move, move_in(request, viewing, "from")))


@require_safe
@of_a_replay
def download(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    disposition = f'attachment; filename="getaway-{viewing.game.key}.json"'
    record = records.record_of(viewing.game)
    return JsonResponse(record, headers={"Content-Disposition": disposition})


@require_POST
@of_a_replay
def share(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    shared = request.POST.get("shared") == "yes"
    access.set_shared(viewing.game, current_player(request), shared=shared)
    news = _("Anyone with the link can now watch.") if shared else _("The replay is private again.")
    if shared and viewing.game.daily_hand_id:
        news = _("Anyone who has finished that day’s hands can now watch.")
    messages.success(request, news)
    return _back_to(request, viewing.game)


@require_POST
@of_a_replay
@one_at_a_time(Solo.PLAYING_ON)
def play_on(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    move = move_in(request, viewing)
    if move is None or viewing.seat is None:
        raise RefusedError(_("Choose a move and a player to play on from."))
    throttle.spend(NEW_ROOMS, request)
    player = ensure_player(request)
    return redirect(practice.open_practice(viewing.game, move, viewing.seat, player))
