"""Buttons that act on an event as a whole, on a round, or on one's own entry."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from games.pages.replies import done, done_and_go, posted_number, whole_number
from tournaments.clubs import series
from tournaments.events import clashes, control, entries, results, seats
from tournaments.models import Event
from tournaments.views.access import entrants_action, organisers_action
from tournaments.views.organising import NEW_EVENTS

# Each entry or withdrawal writes to the log, and may have a round drawn again.
OWN_ENTRY_CHANGES = throttle.Limit("entries", times=20, seconds=600)


@entrants_action
def enter(request: HttpRequest, event: Event, user: User) -> HttpResponse:
    throttle.spend(OWN_ENTRY_CHANGES, user.pk)
    entry = entries.register(event.pk, user, namesake=request.POST.get("namesake") == "yes")
    outcome = _("You are entered.") if entry.is_in else _("You are on the waiting list.")
    return done(f"{outcome} {clashes.warning_for(event, user)}".strip())


@entrants_action
def leave(request: HttpRequest, event: Event, user: User) -> HttpResponse:
    throttle.spend(OWN_ENTRY_CHANGES, user.pk)
    entries.leave(event.pk, user)
    return done(_("You have withdrawn."))


@entrants_action
def check_in(request: HttpRequest, event: Event, user: User) -> HttpResponse:
    throttle.spend(OWN_ENTRY_CHANGES, user.pk)
    entries.check_in(event.pk, user)
    return done(_("You are checked in."))


@organisers_action
def start(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    control.start(event.pk, organiser)
    return done(_("The event has started, and round 1 is drawn."))


@organisers_action
def release(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    control.release(event.pk, organiser, posted_number(request, "round"))
    return done(_("The round is released."))


@organisers_action
def pause(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    paused = request.POST.get("paused") == "yes"
    control.set_paused(event.pk, organiser, paused=paused)
    return done(_("The event is paused.") if paused else _("The event has resumed."))


@organisers_action
def take_back(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    control.take_back_round(event.pk, organiser, posted_number(request, "round"))
    return done_and_go(request, event.get_absolute_url(), _("The round is taken back."))


@organisers_action
def finish(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    control.finish(event.pk, organiser)
    return done_and_go(request, event.get_absolute_url(), _("The event has finished."))


@organisers_action
def cancel(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    control.cancel(event.pk, organiser)
    return done_and_go(request, event.get_absolute_url(), _("The event is cancelled."))


@organisers_action
def copy(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    if following := series.date_after(event):
        url = following.get_absolute_url()
        return done_and_go(request, url, _("The series already has a next date. This is it."))
    throttle.spend(NEW_EVENTS, organiser.pk)
    url = control.copy_for_next_week(event, organiser).get_absolute_url()
    return done_and_go(request, url, _("This is the copy, with the same settings and no players."))


@organisers_action
def swap(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    seats.swap(event.pk, organiser, [whole_number(s, "seat") for s in request.POST.getlist("seat")])
    return done(_("They have swapped seats."))


@organisers_action
def end_table(request: HttpRequest, event: Event, organiser: User, table_id: int) -> HttpResponse:
    results.end_table(event.pk, organiser, table_id)
    return done(_("The table is ended."))
