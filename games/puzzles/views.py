"""A try is a plain form, so a puzzle needs no script. Only a try makes a visitor a guest."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import wishes
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.bots.roster import CAN_SEARCH
from games.coach.blunders import blunders_of
from games.models import PuzzleAttempt
from games.pages import indexing
from games.puzzles import attempts, own, page
from games.puzzles.exercises import Exercise, puzzle_for

_BLUNDERS_A_PAGE = 20


@never_cache
@require_safe
@indexing.public(
    gettext_lazy("Getaway puzzles: find the one card that gets you away. Each answer is proved.")
)
def next_puzzle(request: HttpRequest) -> HttpResponse:
    reader = _reader(request)
    progress = attempts.progress_of(reader)
    key = progress.next_key
    is_repeat = any(each.key == key for each in progress.attempts)
    exercise = _found(puzzle_for(reader, key))
    return _page(request, exercise, None, progress=progress, is_used_up=is_repeat)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, key: str) -> HttpResponse:
    reader = _reader(request)
    exercise = _found(puzzle_for(reader, key.lower()))
    if request.method == "POST":
        return _try(request, exercise)
    attempt = attempts.attempt_at(reader, exercise.key)
    progress = attempts.progress_of(reader)
    is_counted = attempt and any(each.key == attempt.key for each in progress.attempts)
    change = progress.change_at(exercise.key) if is_counted else None
    return _page(
        request, exercise, attempt, progress=progress, change=change, next_url=reverse("puzzles")
    )


@never_cache
@require_safe
def own_puzzles(request: HttpRequest) -> HttpResponse:
    reader = _reader(request)
    blunders = blunders_of(reader) if reader.pk else []
    shown = Paginator(blunders, _BLUNDERS_A_PAGE).get_page(request.GET.get("page"))
    results = attempts.results_at_blunders(reader)
    rows = [(each, own.url_of(each), results.get(own.key_of(each))) for each in shown]
    return render(request, "puzzles/own.html", {"page": shown, "rows": rows, "coached": CAN_SEARCH})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_puzzle(request: HttpRequest, game_key: str, move: int) -> HttpResponse:
    reader = _reader(request)
    exercise = _found(own.blunder_for(reader, game_key, move))
    if request.method == "POST":
        return _try(request, exercise)
    tried = {exercise.key, *attempts.results_at_blunders(reader)}
    untried = (own.url_of(each) for each in blunders_of(reader) if own.key_of(each) not in tried)
    attempt = attempts.attempt_at(reader, exercise.key)
    return _page(request, exercise, attempt, next_url=next(untried, reverse("own_puzzles")))


def _reader(request: HttpRequest) -> User:
    return current_player(request) or wishes.visitor(request)


def _found(exercise: Exercise | None) -> Exercise:
    if exercise is None:
        raise Http404
    return exercise


def _try(request: HttpRequest, exercise: Exercise) -> HttpResponse:
    gives_up = "show" in request.POST
    card = None if gives_up else attempts.playable(exercise, request.POST.get("card", ""))
    attempts.record(ensure_player(request), exercise, card)
    return redirect(f"{exercise.url}#outcome")


def _page(
    request: HttpRequest, exercise: Exercise, attempt: PuzzleAttempt | None, **more: Any
) -> HttpResponse:
    context = page.context_of(exercise, None if "again" in request.GET else attempt)
    return render(request, "puzzles/puzzle.html", context | more)
