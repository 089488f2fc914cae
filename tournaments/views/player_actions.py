"""An organiser's buttons that act on the players."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.door import DEFAULT_BOT, isolated
from games.pages.replies import done, done_and_go, posted_number, valid
from tournaments.events import field, naming, results, seats
from tournaments.events.acting import entry_in
from tournaments.events.lock import round_in_play
from tournaments.models import Event
from tournaments.views.access import organisers_action
from tournaments.views.forms import NameForm, PenaltyForm


def _posted_name(request: HttpRequest) -> str:
    name: str = valid(NameForm(request.POST)).cleaned_data["name"]
    return name


@organisers_action
def add(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    entry = field.add_player(
        event.pk, organiser, _posted_name(request), namesake="namesake" in request.POST
    )
    if not entry.is_in:
        wording = _("Every place is taken, so %(name)s is on the waiting list.")
    elif round_in_play(event) and not event.is_online:
        wording = _("%(name)s is entered. Open their name to seat them in this round.")
    elif round_in_play(event):
        wording = _("%(name)s is entered, and has a seat from the next round.")
    else:
        wording = _("%(name)s is entered.")
    return done(wording % {"name": isolated(entry.name)})


@organisers_action
def add_bots(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    field.add_bots(
        event.pk, organiser, request.POST.get("bot", DEFAULT_BOT), posted_number(request, "count")
    )
    return done(_("Added."))


@organisers_action
def check_in(
    request: HttpRequest, event: Event, organiser: User, entry_id: int | None = None
) -> HttpResponse:
    checked_in = request.POST.get("undo") != "yes"
    field.set_checked_in(event.pk, organiser, entry_id, checked_in=checked_in)
    return done(_("Checked in.") if checked_in else _("No longer checked in."))


@organisers_action
def withdraw(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    field.withdraw(event.pk, organiser, entry_id, leaves_table=request.POST.get("now") == "yes")
    return done(_("Withdrawn. Their results are kept."))


@organisers_action
def bring_in(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    field.bring_in(event.pk, organiser, entry_id)
    return done(_("They are in the event."))


@organisers_action
def rename(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    form = valid(NameForm(request.POST, initial={"name": entry_in(event, entry_id).name}))
    name, someone_else = form.cleaned_data["name"], "someone_else" in request.POST
    naming.rename(event.pk, organiser, entry_id, name, form.initial, someone_else=someone_else)
    return done(_("The name is corrected."))


@organisers_action
def delete(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    naming.delete(event.pk, organiser, entry_id)
    return done_and_go(
        request, reverse("event_players", args=[event.key]), _("The name is deleted.")
    )


@organisers_action
def substitute(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    field.substitute(event.pk, organiser, entry_id, _posted_name(request))
    if not entry_in(event, entry_id).is_in:
        return done(_("The next in line has the seat."))
    return done(_("The substitute has the seat and the score."))


@organisers_action
def seat(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    seats.seat_at(event.pk, organiser, entry_id, posted_number(request, "table"))
    return done(_("They have their new seat."))


@organisers_action
def penalise(request: HttpRequest, event: Event, organiser: User, entry_id: int) -> HttpResponse:
    results.penalise(event.pk, organiser, entry_id, **valid(PenaltyForm(request.POST)).cleaned_data)
    return done(_("The penalty is given."))


@organisers_action
def pardon(request: HttpRequest, event: Event, organiser: User, penalty_id: int) -> HttpResponse:
    results.pardon(event.pk, organiser, penalty_id)
    return done(_("The penalty is lifted."))
