"""A day's page, the button that deals its next hand, and the list of past days."""

import math
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import throttle
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.daily import deals, entering, results
from games.daily.streaks import streak_of
from games.daily.subjects import DAILY
from games.models import DailyEntry, DailyHand
from games.models.daily import HANDS_A_DAY, TIME_TO_FINISH, end_of, first_open_day, today
from games.pages import indexing
from games.pages.links import shareable_url
from games.rooms.opening import NEW_ROOMS

DAYS_A_PAGE = 30
# The last day whose hands this browser was shown. It outlasts signing out and changing player.
_SEEN = "daily_seen"


def _check_exists(day: date) -> None:
    if day > today() or (day < today() and not DailyHand.objects.filter(day=day).exists()):
        raise Http404


def _has_had_a_look(request: HttpRequest) -> bool:
    return request.COOKIES.get(_SEEN) == today().isoformat()


def _noting_a_look(response: HttpResponse, day: date) -> HttpResponse:
    if day == today():
        age, secure = timedelta(days=1), settings.SESSION_COOKIE_SECURE
        response.set_cookie(_SEEN, str(day), age, secure=secure, httponly=True, samesite="Lax")
    return response


@require_safe
@never_cache
@indexing.public(
    gettext_lazy("Three hands of Getaway a day, the same for everyone. Can you get away in all?")
)
def day_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    day, player = day or today(), current_player(request)
    _check_exists(day)
    if player:
        entering.catch_up(player)
    version = DAILY.state_for(player, str(day))
    entry, streak = entering.entry_of(player, day), streak_of(player)
    context = {
        "day": day,
        "entry": entry,
        "hand_count": HANDS_A_DAY,
        "is_today": day == today(),
        "is_closed": day < first_open_day(),
        "closes_at": end_of(day) + TIME_TO_FINISH,
        "streak": streak,
        "version": version,
        **_next_deal(),
        **_left_open(player, day),
    }
    if entry and entry.finished_at:
        context |= results.results_of(entry)
        context["is_waiting"] = not context["bot_is_ready"]
        if not entry.is_practice:
            link = shareable_url(request, reverse("daily"))
            run = 0 if context["is_closed"] else streak.current
            context["lines"] = results.lines_to_share(entry, run, link)
        elif player:
            context["counted"] = _counted_entries(player).filter(day=day).first()
    else:
        number = len(entry.results) + 1 if entry else 1
        context |= {
            "number": number,
            "is_running": entry is not None and entering.running_game(entry) is not None,
            "is_waiting": not DailyHand.objects.filter(day=day, number=number).exists(),
            "has_had_a_look": entry is None and day == today() and _has_had_a_look(request),
        }
    if context["is_waiting"]:
        deals.hurry()
    response = render(request, "daily/day.html", context)
    return _noting_a_look(response, day) if entry else response


def _counted_entries(player: User | None) -> QuerySet[DailyEntry]:
    return DailyEntry.objects.finished_by(player).filter(is_practice=False)


def _next_deal() -> dict[str, Any]:
    at = end_of(today())
    seconds = math.ceil((at - timezone.now()).total_seconds())
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return {"next_deal": {"at": at, "seconds": seconds, "hours": hours, "minutes": minutes}}


def _left_open(player: User | None, day: date) -> dict[str, Any]:
    """Just after midnight: yesterday's entry, if they can still finish it."""
    yesterday = first_open_day()
    entry = entering.entry_of(player, yesterday) if yesterday < day else None
    if entry is None or entry.finished_at:
        return {}
    return {"left_open": {"day": yesterday, "until": end_of(yesterday) + TIME_TO_FINISH}}


@require_POST
def play(request: HttpRequest, day: date) -> HttpResponse:
    _check_exists(day)
    throttle.spend(NEW_ROOMS, request)
    try:
        room = entering.next_table(
            ensure_player(request),
            day,
            to_practise="practise" in request.POST,
            has_had_a_look=_has_had_a_look(request),
        )
    except entering.DayIsOverError as refusal:
        messages.info(request, str(refusal))
        return redirect("daily")
    return _noting_a_look(redirect(room), day) if room else redirect("daily_day", day)


@require_safe
def past_days(request: HttpRequest) -> HttpResponse:
    closed = DailyHand.objects.filter(day__lt=first_open_day(), number=1).order_by("-day")
    days = closed.values_list("day", flat=True)
    page = Paginator(days, DAYS_A_PAGE).get_page(request.GET.get("page"))
    finished = DailyEntry.objects.finished_by(current_player(request)).filter(day__in=list(page))
    # The one that counted, or else the latest practice.
    shown = {entry.day: entry for entry in finished.order_by("-is_practice", "pk")}
    rows = [(day, shown.get(day)) for day in page]
    context = {"page": page, "rows": rows, "hand_count": HANDS_A_DAY}
    return render(request, "daily/past.html", context)
