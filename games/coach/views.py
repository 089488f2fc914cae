"""The coach's review of one seat of a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import throttle
from games.coach import reviews, subjects
from games.coach.report import report_on
from games.display.customs import words_of
from games.display.names import name_at
from games.errors import RefusedError
from games.replays.frames import Viewing
from games.replays.views.watching import of_a_replay, place_in

NEW_REVIEWS = throttle.Limit("reviews", times=120, seconds=3600)


@require_http_methods(["GET", "HEAD", "POST"])
@of_a_replay
def review(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    game = viewing.game
    seat = viewing.from_seat
    found = game.reviews.filter(seat=seat).first() if seat is not None else None
    place = place_in(request) | ({} if seat is None else {"seat": seat})
    if request.method == "POST":
        if seat is None:
            raise RefusedError(_("Choose a player to review."))
        if not found:
            throttle.spend(NEW_REVIEWS, request)
            reviews.request(game, seat)
        return redirect(reverse("replay_review", args=[game.key], query=place))
    sight = viewing.sight(0)
    context = {
        "game": game,
        "seat": seat,
        "move": place.get("move", ""),
        "back": reverse("replay", args=[game.key], query=place),
        "sitters": viewing.sitters,
        "name": "" if seat in (None, viewing.own_seat) else name_at(sight, seat or 0),
        "review": found,
        "subject": f"review:{subjects.key_for(found)}" if found and found.due_at else "",
        "version": found and subjects.progress_of(found),
        "report": report_on(found, sight) if found and not found.due_at else None,
        "most_turns": reviews.MAX_TURNS,
        "frame": "parts/live_only.html" if "X-Version" in request.headers else "base.html",
        **words_of(viewing.manner)._asdict(),
    }
    return render(request, "replays/review.html", context)
