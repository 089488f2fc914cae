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
from tournaments.display import rounds, words
from tournaments.events import control, results
from tournaments.events.lock import round_in_play
from tournaments.events.tenures import Tenures
from tournaments.models import Club, Event, Table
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
    return visit.render("manage", playing=round_in_play(visit.event))


@require_safe
@organisers_page
def result_entry(visit: Visit, table_id: int, number: int) -> HttpResponse:
    event = visit.event
    released = Table.objects.filter(round__event=event, round__released_at__isnull=False)
    table = released.select_related("round").filter(pk=table_id).first()
    if (
        table is None
        or rounds.is_sealed(visit.book, table.round)
        or not 1 <= number <= event.games_per_round
    ):
        # A page that is open stays, with the refusal that says why.
        is_refreshing = "X-Version" in visit.request.headers
        return HttpResponse(status=204) if is_refreshing else redirect(event)
    result = table.results.filter(number=number).first()
    entries = Tenures(event, event.entries.in_bulk()).in_game(table.round, table, number)
    players = results.players_of(table, result)
    return render(
        visit.request,
        "events/result.html",
        {
            "event": event,
            "table": table,
            "number": number,
            "result": result,
            "was": words.result_in_words(result.outcome.finishes, entries) if result else "",
            "players": [(player or 0, words.name_in(entries, player)) for player in players],
            "may_record": not event.is_online or (result and result.was_played),
            "loser_is_enough": None not in players
            and not results.needs_whole_order(event, table.round),
        },
    )
