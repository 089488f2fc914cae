"""The ranked queue and the leaderboard."""

from collections.abc import Callable
from functools import lru_cache

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.models import User
from games.errors import RefusedError
from games.models import Rating, Ticket
from games.models.queue import BY_EAR_SECONDS, STANDARD_SECONDS
from games.news.subjects import changed
from games.pages import indexing
from games.ranked import leaderboard, queue
from games.ranked.queue_state import QueueState, state_for
from games.ranked.subjects import QUEUE
from games.ratings.skill import ESTABLISHED_WITHIN


@require_safe
@never_cache
def queue_page(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "ranked/sign_up_first.html")
    return render(request, "ranked/queue.html", _context(_look(request.user)))


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseClientRedirect(reverse("ranked"))
    return _status_reply(request, _look(request.user))


@require_POST
def act(request: HttpRequest, action: str) -> HttpResponse:
    actions: dict[str, Callable[[User], None]] = {
        "join": lambda user: queue.join(user, STANDARD_SECONDS),
        "join-by-ear": lambda user: queue.join(user, BY_EAR_SECONDS),
        "leave": queue.leave,
        "away": queue.step_away,
        "confirm": queue.confirm,
        "bots": lambda user: queue.fill_with_bots(user, request.POST.getlist("companion")),
        "people": queue.wait_for_people,
        "anyone": queue.accept_bots,
    }
    if action not in actions:
        raise Http404
    if not isinstance(request.user, User):
        signed_out = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
        return signed_out(reverse("ranked"))
    refusal = ""
    try:
        actions[action](request.user)
    except RefusedError as error:
        refusal = str(error)
    changed(QUEUE.name)
    if action == "away":
        return HttpResponse(status=204)
    state = state_for(request.user)
    if refusal == state.obstacle:
        refusal = ""  # The page says it, and for only as long as it is so.
    if "HX-Request" in request.headers:
        response = _status_reply(request, state)
        return trigger_client_event(response, "refused", {"text": refusal}) if refusal else response
    if refusal:
        messages.error(request, refusal)
    return redirect("ranked")


@require_POST
def practise(request: HttpRequest) -> HttpResponse:
    room = None
    try:
        if isinstance(request.user, User):
            room = queue.practise(request.user)
    except RefusedError as error:
        messages.error(request, str(error))
    return redirect(room or "ranked")


@require_safe
@never_cache
def warming_up(request: HttpRequest) -> HttpResponse:
    """What a practice table says of its player's place in the queue."""
    user = request.user if isinstance(request.user, User) else None
    context = {
        "version": QUEUE.state_for(user) if user else "",
        "is_queued": user and Ticket.objects.filter(user=user).exists(),
    }
    return render(request, "ranked/warming_up.html", context)


def _look(user: User) -> QueueState:
    queue.check_in(user)
    queue.wind_up_last_game(user)
    return state_for(user)


def _status_reply(request: HttpRequest, state: QueueState) -> HttpResponse:
    return render(request, "ranked/status.html", _context(state, request.GET.get("was_waiting")))


def _context(state: QueueState, was_waiting: str | None = None) -> dict[str, object]:
    """A page that was in the queue sends back the number of games that its reader had played."""
    played = str(state.games_ended)
    return {
        "queue": state,
        "was_waiting": played if state.ticket else was_waiting,
        "missed_a_game": was_waiting and was_waiting != played,
    }


@require_safe
@indexing.public(
    gettext_lazy("The best-rated Getaway players on this site, of all time and of this month.")
)
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    monthly = request.GET.get("period") == "month"
    board = leaderboard.this_month() if monthly else leaderboard.all_time()
    user_id, rows, language = request.user.pk, board.top(), get_language()
    lines = (_line(row, monthly, row.user_id == user_id, language) for row in rows)
    listed = {row.user_id: row.place for row in rows}
    context = {
        "monthly": monthly,
        "lines": SafeString("".join(lines)),
        "own_place": user_id and (listed.get(user_id) or board.place_of(user_id)),
        "own_rating": SimpleLazyObject(lambda: leaderboard.rating_of(user_id or 0) or Rating()),
        "established_within": ESTABLISHED_WITHIN,
        "active_days": leaderboard.ACTIVE_DAYS,
    }
    return render(request, "ranked/leaderboard.html", context)


@lru_cache(maxsize=10 * leaderboard.LENGTH)
def _line(row: leaderboard.Row, monthly: bool, is_own: bool, language: str) -> str:
    context = {"row": row, "monthly": monthly, "is_own": is_own}
    return render_to_string("ranked/leaderboard_line.html", context)
