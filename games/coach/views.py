"""The coach's parts of a replay and of a profile."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import throttle
from accounts.players import current_player
from games.coach import accuracy, hints, panel, reviews
from games.coach.frames import Coaching, coached_seat
from games.display.customs import words_of
from games.engine import Card
from games.engine.cards import PACK
from games.errors import ForbiddenError, RefusedError
from games.pages.replies import action, done, refused
from games.replays.frames import Viewing
from games.replays.views.watching import move_in, no_such_move, number_in, of_a_replay, place_in
from games.rooms.views.controls import room_control

NEW_REVIEWS = throttle.Limit("reviews", times=120, seconds=3600)


@require_http_methods(["GET", "HEAD", "POST"])
@of_a_replay
def review(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    """A post asks for a review. A visit leads to it, in the replay."""
    if request.method == "POST":
        try:
            _ask(request, viewing)
        except (RefusedError, throttle.ThrottledError) as error:
            if "HX-Request" not in request.headers:
                raise
            return refused(error)
        if "HX-Request" in request.headers:
            return done(_("The coach is looking at each card."))
    seat = {} if viewing.from_seat is None else {"seat": viewing.from_seat}
    query = place_in(request) | seat | {"coach": 1}
    return redirect(reverse("replay", args=[viewing.game.key], query=query))


def _ask(request: HttpRequest, viewing: Viewing) -> None:
    seat = viewing.from_seat
    if seat is None:
        raise RefusedError(_("Choose a player to review."))
    if not viewing.game.reviews.filter(seat=seat).exists():
        throttle.spend(NEW_REVIEWS, request)
    reviews.request(viewing.game, seat)


@require_safe
@of_a_replay
def standing(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    context = {
        "game": viewing.game,
        "viewing": viewing,
        "standing": panel.standing_of(viewing, coached_seat(viewing)),
        **words_of(viewing.manner)._asdict(),
    }
    return render(request, "replays/review.html", context)


@require_safe
@of_a_replay
def frame(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    coaching = Coaching(viewing)
    if "line" in request.GET:
        return _line_frame(request, coaching)
    if (move := move_in(request, viewing)) is None:
        return no_such_move(viewing)
    tried = [Card(card) for card in request.GET.get("tried", "").split(",")[-len(PACK) :]]
    coming_from = move_in(request, viewing, "from")
    return JsonResponse(coaching.frame(move, coming_from, tried, tell="tell" in request.GET))


def _line_frame(request: HttpRequest, coaching: Coaching) -> HttpResponse:
    at = number_in(request, "at", below=coaching.viewing.timeline.length + 1) or 0
    try:
        imagined = coaching.imagining(at, Card(request.GET["line"]))
    except RefusedError as refusal:
        return JsonResponse({"refused": str(refusal)}, status=400)
    if (move := move_in(request, imagined)) is None:
        return no_such_move(imagined)
    shown = coaching.line_frame(imagined, at, move, move_in(request, imagined, "from"))
    timeline = imagined.timeline
    return JsonResponse({**shown, "length": timeline.length, "trick_ends": timeline.trick_ends})


@require_safe
@never_cache
def own_accuracy(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return redirect_to_login(reverse("my_games"))
    return render(request, "profiles/accuracy.html", accuracy.section_for(player))


@action
def review_latest(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        raise ForbiddenError(_("Play a game first."))
    reviews.check_coach_can_run()
    # A second tap, or a page left open, adds no more while the first lot waits.
    if not accuracy.waiting_for(player):
        for seat in accuracy.unreviewed_seats(player).select_related("game"):
            throttle.spend(NEW_REVIEWS, request)
            reviews.request(seat.game, seat.seat, can_wait=True)
    is_busy = accuracy.waiting_for(player)
    return done(
        _("The coach is looking at each card.") if is_busy else _("Nothing is left to review.")
    )


@require_safe
@never_cache
@room_control
def known(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    return HttpResponse(hints.what_is_known(room_id, user_id))
