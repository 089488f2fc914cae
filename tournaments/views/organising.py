"""The pages that only an event's organisers open."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from games.pages.replies import refusals_on
from tournaments.clubs import series
from tournaments.events import control
from tournaments.events.lock import round_in_play
from tournaments.models import Club, Event
from tournaments.models.club import ORGANISING
from tournaments.views.access import Visit, account_of, organisers_page, signed_in, turn_away
from tournaments.views.event_form import EventForm

NEW_EVENTS = throttle.Limit("events", times=30, seconds=3600)


@never_cache
def new_event(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    if club.role_of(account_of(request)) not in ORGANISING:
        return turn_away(request)
    data, organiser = request.POST if request.method == "POST" else None, signed_in(request)
    form = EventForm(data, instance=Event(club=club), reader=organiser)
    if form.is_valid():
        with refusals_on(form):
            throttle.spend(NEW_EVENTS, organiser.pk)
            return redirect(control.create(form.instance, organiser))
    return render(request, "events/form.html", {"form": form, "club": club})


@organisers_page
def event_settings(visit: Visit) -> HttpResponse:
    request, event = visit.request, visit.event
    data, organiser = request.POST if request.method == "POST" else None, signed_in(request)
    form = EventForm(data, instance=copy(event), reader=organiser)
    if form.is_valid():
        with refusals_on(form):
            control.edit(event.pk, organiser, form.changes_to(event), read=vars(event))
            messages.success(request, _("The event’s settings are saved."))
            return redirect(event)
    return render(request, "events/form.html", {"form": form, "club": event.club, "event": event})


@require_safe
@organisers_page
def manage(visit: Visit) -> HttpResponse:
    event = visit.event
    return visit.render("manage", playing=round_in_play(event), next_date=series.date_after(event))
