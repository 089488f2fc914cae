"""The ranked queue, whose page asks for news every second, and the leaderboard."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts.models import User
from games.errors import RefusedError
from games.models import Rating, Ticket
from games.models.queue import BY_EAR_SECONDS, STANDARD_SECONDS
from games.ranked import leaderboard, queue
from games.ratings.matching import TABLE_SIZE
from games.ratings.skill import ESTABLISHED_AFTER

MAX_LISTED = 30

_ACTIONS: dict[str, Callable[[User], None]] = {
    "join": lambda user: queue.join(user, STANDARD_SECONDS),
    "join-by-ear": lambda user: queue.join(user, BY_EAR_SECONDS),
    "leave": queue.leave,
    "confirm": queue.confirm,
    "bots": queue.fill_with_bots,
    "people": queue.wait_for_people,
}


@require_safe
@never_cache
def queue_page(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "ranked/sign_up_first.html")
    rating = Rating.objects.filter(user=request.user).first() or Rating()
    context = _status(request.user) | {"rating": rating, "established_after": ESTABLISHED_AFTER}
    return render(request, "ranked/queue.html", context)


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseClientRedirect(reverse("ranked"))
    return _status_reply(request, request.user)


@require_POST
def act(request: HttpRequest, action: str) -> HttpResponse:
    if action not in _ACTIONS:
        raise Http404
    if not isinstance(request.user, User):
        return redirect("ranked")
    refusal = ""
    try:
        _ACTIONS[action](request.user)
    except RefusedError as error:
        refusal = str(error)
    if "HX-Request" in request.headers:
        response = _status_reply(request, request.user)
        return trigger_client_event(response, "refused", {"text": refusal}) if refusal else response
    if refusal:
        messages.error(request, refusal)
    return redirect("ranked")


def _status_reply(request: HttpRequest, user: User) -> HttpResponse:
    context = _status(user)
    context["was_waiting"] = "was_waiting" in request.GET
    if context["seated"]:
        return HttpResponseClientRedirect(context["room"].get_absolute_url())
    return render(request, "ranked/status.html", context)


def _status(user: User) -> dict[str, Any]:
    # The ticket first: if it has just become a game, that game is then sure to be found.
    ticket = queue.check_in(user)
    room = None if ticket else queue.current_ranked_room(user)
    proposal = ticket.proposal if ticket else None
    at_table = list(proposal.tickets.values_list("confirmed", flat=True)) if proposal else []
    return {
        "ticket": ticket,
        "room": room,
        "seated": room is not None and room.members.filter(user=user, left_at=None).exists(),
        "proposal": proposal,
        "seconds_left": proposal and max(0, (proposal.expires_at - timezone.now()).total_seconds()),
        "confirmed": sum(at_table),
        "people": len(at_table),
        "bots": TABLE_SIZE - len(at_table),
        "offer_bots": ticket is not None and queue.bots_are_on_offer(ticket),
        "waiting": Ticket.objects.select_related("user")[:MAX_LISTED],
        "by_ear_seconds": BY_EAR_SECONDS,
    }


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    monthly = request.GET.get("period") == "month"
    board = leaderboard.this_month() if monthly else leaderboard.all_time()
    user_id = request.user.pk
    context = {
        "monthly": monthly,
        "rows": board.top(),
        "own_row": board.row_of(user_id) if user_id else None,
        "own_rating": Rating.objects.filter(pk=user_id).first() if user_id else None,
        "established_after": ESTABLISHED_AFTER,
        "active_days": leaderboard.ACTIVE_DAYS,
    }
    return render(request, "ranked/leaderboard.html", context)
