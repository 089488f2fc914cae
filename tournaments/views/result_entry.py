"""Organisers enter, confirm and undo results, and choose when two of them disagree."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.errors import RefusedError
from games.pages.replies import done, done_and_go, posted_number, whole_number
from tournaments.display import words
from tournaments.display.sent_results import waiting_games, words_of
from tournaments.events import results, sent_results
from tournaments.events.results import ClashError
from tournaments.models import Deed, Event, LogLine, Table
from tournaments.views.access import Visit, organisers_action, organisers_page
from tournaments.views.result_forms import form_for, posted_order, released_table

_ABOUT_A_RESULT = (Deed.RECORDED, Deed.CORRECTED, Deed.UNDONE, Deed.TABLE_ENDED)


@require_safe
@organisers_page
def entry_page(visit: Visit, table_id: int, number: int) -> HttpResponse:
    if (table := released_table(visit, table_id, number)) is None:
        return _gone(visit)
    form, result = form_for(visit, table, number), table.results.filter(number=number).first()
    games = waiting_games(visit.event, visit.book.entries, table)
    return visit.render(
        "result",
        may_record=not visit.event.is_online or (result and result.was_played),
        latest_change=_latest_change(visit.event, table, number, _ABOUT_A_RESULT),
        sent_in=[game for game in games if game.number == number],
        **form,
    )


def _gone(visit: Visit) -> HttpResponse:
    """A page that is open stays, with what was entered and the refusal that says why."""
    is_open = "X-Version" in visit.request.headers
    return HttpResponse(status=204) if is_open else redirect(visit.event)


def _latest_change(
    event: Event, table: Table, number: int, deeds: tuple[Deed, ...]
) -> LogLine | None:
    lines = event.log.filter(
        deed__in=deeds, details__round=table.round.number, details__table=table.number
    )
    here = lines.select_related("actor")
    return next((line for line in here if line.details.get("game", number) == number), None)


@organisers_action
def record(
    request: HttpRequest, event: Event, organiser: User, table_id: int, number: int
) -> HttpResponse:
    order, replaces = posted_order(request.POST), posted_number(request, "replaces") or None
    lineup = request.POST.get("lineup")
    try:
        results.record(
            event.pk, organiser, table_id, number, order, replaces=replaces, lineup=lineup
        )
    except ClashError:
        entered = request.POST.getlist("order")
        return _to_clash(event, table_id, number, order=entered, lineup=lineup or "")
    return _back_from(request, event, table_id, _("%(table)s: the result is saved."))


@organisers_action
def undo(
    request: HttpRequest, event: Event, organiser: User, table_id: int, number: int
) -> HttpResponse:
    try:
        results.undo(
            event.pk, organiser, table_id, number, posted_number(request, "replaces") or None
        )
    except ClashError:
        return _to_clash(event, table_id, number, undo="yes")
    return _back_from(request, event, table_id, _("%(table)s: the result is undone."))


@organisers_action
def confirm(request: HttpRequest, event: Event, organiser: User, sent_id: int) -> HttpResponse:
    sent, insists = sent_results.sent_in(event, sent_id), "replaces" in request.POST
    try:
        if insists:
            replaces = posted_number(request, "replaces") or None
            sent_results.confirm(event.pk, organiser, sent_id, replaces=replaces)
        else:
            newest = posted_number(request, "newest")
            sent_results.confirm(event.pk, organiser, sent_id, newest_seen=newest)
    except ClashError:
        return _to_clash(event, sent.table_id, sent.number, sent=str(sent.pk))
    wording = _("%(table)s: the result is saved.")
    if insists or "leaves" in request.POST:
        return _back_from(request, event, sent.table_id, wording)
    return done(wording % {"table": sent.table})


@organisers_action
def turn_down(request: HttpRequest, event: Event, organiser: User, sent_id: int) -> HttpResponse:
    sent = sent_results.sent_in(event, sent_id)
    try:
        sent_results.turn_down(event.pk, organiser, sent_id)
    except ClashError:
        return _to_clash(event, sent.table_id, sent.number, undo="yes")
    return done(_("%(table)s: that result is turned down.") % {"table": sent.table})


def _to_clash(event: Event, table_id: int, number: int, **entered: str | list[str]) -> HttpResponse:
    """What they entered is in the address, so that it outlasts a reload."""
    return HttpResponseClientRedirect(
        reverse("event_clash", args=[event.key, table_id, number], query=entered)
    )


@require_safe
@organisers_page
def clash_page(visit: Visit, table_id: int, number: int) -> HttpResponse:
    """It is not live: if the result changes yet again, choosing leads back here."""
    event = visit.event
    if (table := released_table(visit, table_id, number)) is None:
        return _gone(visit)
    form = form_for(visit, table, number)
    try:
        mine = _what_was_entered(visit, table, number)
    except RefusedError:
        mine = {}
    if not mine and not ("undo" in visit.request.GET and form["result"]):
        return redirect("event_result", event.key, table_id, number)
    deeds = _ABOUT_A_RESULT if form["result"] else (*_ABOUT_A_RESULT, Deed.TURNED_DOWN)
    return visit.render(
        "clash",
        latest_change=_latest_change(event, table, number, deeds),
        back=_way_back(event, table),
        **form | mine,
    )


def _what_was_entered(visit: Visit, table: Table, number: int) -> dict[str, object]:
    event, asked, entries = visit.event, visit.request.GET, visit.book.entries
    if "sent" in asked:
        sent = sent_results.sent_in(event, whole_number(asked["sent"], "sent"))
        is_this_game = (sent.table, sent.number) == (table, number)
        return {"sent": sent, "mine": words_of(sent, entries)} if is_this_game else {}
    if order := posted_order(asked):
        players = results.players_of(table, table.results.filter(number=number).first())
        results.check_lineup(players, asked.get("lineup", ""))
        finishes = results.finishes_from(event, table, players, order)
        people = visit.book.tenures.in_game(table.round, table, number)
        return {"order": [pk or 0 for pk in order], "mine": words.result_in_words(finishes, people)}
    return {}


def _way_back(event: Event, table: Table) -> str:
    """To the round while it has tables to fill in, and then to the next step."""
    if not table.round.is_being_played:
        return event.get_absolute_url()
    arguments = [event.key, table.round.number]
    return reverse("event_round", args=arguments, fragment=f"table-{table.pk}")


def _back_from(request: HttpRequest, event: Event, table_id: int, wording: str) -> HttpResponse:
    table = Table.objects.select_related("round").get(pk=table_id)
    return done_and_go(request, _way_back(event, table), wording % {"table": table})
