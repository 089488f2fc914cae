"""A season's table, and the pages on which organisers shape it."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from games.engine.rules import MIN_PLAYERS
from games.pages.replies import action, done, done_and_go, posted_number, refusals_on
from tournaments.clubs import season as tables
from tournaments.clubs import season_final, season_planning
from tournaments.display import season as display
from tournaments.models import Club, Event, Format, Season
from tournaments.views.access import organiser_of, signed_in, turn_away
from tournaments.views.organising import NEW_EVENTS
from tournaments.views.season_access import SeasonVisit, season_page
from tournaments.views.season_forms import FinalForm, SeasonForm

_ROWS_ON_A_PAGE = 100


@require_safe
@season_page
def current(visit: SeasonVisit) -> HttpResponse:
    season = season_planning.current(visit.seasons)
    address = season.get_absolute_url() if season else reverse("club_season", args=[visit.club.key])
    return redirect(f"{address}{visit.context['invitation_query']}")


def _render_table(
    visit: SeasonVisit, template: str, lay_out: Callable[..., object]
) -> HttpResponse:
    table = visit.table
    page = Paginator(table.rows, _ROWS_ON_A_PAGE).get_page(visit.request.GET.get("page"))
    shown = table.evenings[-display.EVENINGS_ON_A_PAGE :]
    context = visit.context | {
        "visit": visit,
        "season": visit.season,
        "page": page,
        "grids": lay_out(shown, list(page)),
        "latest_only": len(shown) if len(shown) < len(table.evenings) else 0,
    }
    return render(visit.request, f"clubs/{template}.html", context)


@require_safe
@season_page
def table(visit: SeasonVisit) -> HttpResponse:
    return _render_table(visit, "season", lambda *shown: [display.grid(*shown)])


@require_safe
@season_page
def printed(visit: SeasonVisit) -> HttpResponse:
    return _render_table(visit, "season_print", display.grids_for_paper)


def _organisers_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, season_id: int | None = None) -> HttpResponse:
        club = get_object_or_404(Club, key=key)
        if not SeasonVisit(request, club).context["organises"]:
            return turn_away(request)
        is_new = season_id is None
        return view(
            request, Season(club=club) if is_new else get_object_or_404(club.seasons, pk=season_id)
        )

    return wrapper


@_organisers_page
def new(request: HttpRequest, season: Season) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SeasonForm(data, instance=season, initial={"first_day": timezone.localdate()})
    if form.is_valid():
        with refusals_on(form, "name"):
            return redirect(season_planning.save(season))
    return render(request, "clubs/season_form.html", {"form": form, "club": season.club})


@_organisers_page
def settings(request: HttpRequest, season: Season) -> HttpResponse:
    form = SeasonForm(instance=season)
    if request.method == "POST":
        form = SeasonForm(request.POST, instance=Season(club=season.club))
        with refusals_on(form), season_planning.locked_season(season) as present:
            form = SeasonForm(request.POST, instance=present)
            if form.is_valid():
                with refusals_on(form, "name"):
                    season_planning.save(present)
                    messages.success(request, _("The season is saved."))
                    return redirect(present)
    context = {"form": form, "club": season.club, "season": season}
    return render(request, "clubs/season_form.html", context)


@require_safe
@_organisers_page
def events(request: HttpRequest, season: Season) -> HttpResponse:
    every = tables.in_order(season.club.events.all())
    counted = set(tables.events_in(season, every))

    def days_outside(event: Event) -> timedelta:
        day = event.local_start.date()
        return max(season.first_day - day, day - season.last_day, timedelta(0))

    # In an order that a tap does not change, so that no row moves under a finger.
    rows = [(event, event in counted) for event in sorted(every, key=days_outside)]
    page = Paginator(rows, 60).get_page(request.GET.get("page"))
    context = SeasonVisit(request, season.club).context | {"season": season, "page": page}
    return render(request, "clubs/season_events.html", context)


@_organisers_page
def final(request: HttpRequest, season: Season) -> HttpResponse:
    table = tables.whole_table(season)
    rows = season_final.contenders(season, table)
    context: dict[str, Any] = {"season": season, "final": season_final.standing_final(season)}
    if len(rows) >= MIN_PLAYERS and not context["final"]:
        like = Event.objects.get(pk=table.evenings[-1].pk)
        data = request.POST if request.method == "POST" else None
        planned = tables.events_in(season, tables.in_order(season.club.events.all()))
        usual = _usual_final(season, like, planned[-1], len(rows))
        form = FinalForm(data, like=like, initial=usual)
        if form.is_valid():
            values = dict(form.cleaned_data)
            places, organiser = values.pop("places"), signed_in(request)
            if (cut := season_final.cut_at(rows, places)).tied:
                form.ask_about(cut)
            ticked = request.POST.getlist("chosen")
            chosen = {row.player.pk for row in cut.tied if str(row.player.pk) in ticked}
            with refusals_on(form):
                throttle.spend(NEW_EVENTS, organiser.pk)
                event = season_final.seed(season, organiser, places, chosen, like, values)
                messages.success(request, _("The final is planned, and its players are entered."))
                return redirect(event)
        context |= {
            "form": form,
            "lines": display.grid([], rows[: season_final.MAX_FINALISTS]).lines,
            "banned": [row.player.name for row in table.rows if row not in rows],
            "unfinished": len(planned) - len(table.evenings),
        }
    return render(request, "clubs/season_final.html", context)


def _usual_final(season: Season, like: Event, last: Event, contenders: int) -> dict[str, object]:
    """On the usual weekday, after the `last` evening that is planned."""
    start = like.local_start + timedelta(weeks=1)
    while start < timezone.now() or start.date() <= last.local_start.date():
        start += timedelta(weeks=1)
    return {
        "name": (_("%(season)s: final") % {"season": season.name})[:60],
        "starts_at": start.replace(tzinfo=None),
        "places": min(8, contenders),
        "venue": like.venue,
        "format": Format.KNOCKOUT,
    }


def _season_to_change(request: HttpRequest, key: str, season_id: int) -> Season:
    organiser_of(club := get_object_or_404(Club, key=key), request)
    return Season(club=club, pk=season_id)


@action
def choose(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, counts = _season_to_change(request, key, season_id), "in" in request.POST
    season_planning.choose(season, posted_number(request, "in" if counts else "out"), counts=counts)
    return done(_("It counts for the season.") if counts else _("It is left out of the season."))


@action
def delete(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season_planning.delete(_season_to_change(request, key, season_id))
    return done_and_go(request, reverse("club_season", args=[key]), _("The season is deleted."))
