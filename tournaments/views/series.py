"""A weekly series: planning it, its page, and its buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.models import User
from games.pages.replies import action, done, refusals_on, valid
from tournaments.clubs import series
from tournaments.models import Club, Event, Status
from tournaments.models.club import ORGANISING
from tournaments.views.access import (
    account_of,
    organiser_of,
    organisers_action,
    signed_in,
    turn_away,
)
from tournaments.views.clubs import club_context, events_of
from tournaments.views.season_forms import MoveForm, SeriesForm

NEW_SERIES = throttle.Limit("series", times=5, seconds=3600)


@never_cache
def new(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    if club.role_of(account_of(request)) not in ORGANISING:
        return turn_away(request)
    data, organiser = request.POST if request.method == "POST" else None, signed_in(request)
    form = SeriesForm(data, instance=Event(club=club), reader=organiser)
    if form.is_valid():
        with refusals_on(form):
            throttle.spend(NEW_SERIES, organiser.pk)
            return redirect(series.plan(form.instance, organiser, form.cleaned_data["weeks"]))
    return render(request, "events/form.html", {"form": form, "club": club, "is_series": True})


@require_safe
@never_cache
def dates(request: HttpRequest, key: str, series_id: int) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    planned = get_object_or_404(club.series, pk=series_id)
    events = list(events_of(request, club).filter(series=planned).order_by("starts_at"))
    if not events:
        return turn_away(request)
    context = club_context(request, club) | {
        "series": planned,
        "events": events,
        "has_dates_ahead": any(event.status == Status.OPEN for event in events),
    }
    return render(request, "clubs/series.html", context)


@organisers_action
def skip(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    series.skip(event.pk, organiser)
    return done(_("That date is skipped."))


@organisers_action
def move(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    values = valid(MoveForm(request.POST, like=event)).cleaned_data
    series.move(event.pk, organiser, values["starts_at"], was=values["was"])
    return done(_("That date is moved."))


@action
def stop(request: HttpRequest, key: str, series_id: int) -> HttpResponse:
    organiser = organiser_of(club := get_object_or_404(Club, key=key), request)
    series.stop(get_object_or_404(club.series, pk=series_id), organiser)
    return done(_("The remaining dates are cancelled."))
