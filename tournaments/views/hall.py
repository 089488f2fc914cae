"""A player's phone at an evening with real cards: finding their table, and sending its result."""

from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import throttle
from accounts.names import name_key
from games.errors import ForbiddenError
from games.pages.replies import action, done_and_go, posted_number
from games.pages.search import MAX_SEARCH_LENGTH, searched_for
from tournaments.display import rounds
from tournaments.display.sent_results import receipt_for, waiting_games
from tournaments.events import hall, sent_results
from tournaments.events.acting import entry_in
from tournaments.events.lineups import lineup_of
from tournaments.events.lock import latest_round, round_in_play
from tournaments.models import Entry, EntryStatus, Event, Seat, SentResult
from tournaments.views import phones
from tournaments.views.access import View, Visit, event_page
from tournaments.views.result_forms import form_for, leave_for, posted_order, released_table

SENDS_OF_A_PLAYER = throttle.Limit("sent-results", times=12, seconds=600)
# A whole hall may share one address.
SENDS_OF_AN_ADDRESS = throttle.Limit("sent-results-address", times=600, seconds=600)
_NAMES_A_PAGE = 100
_RECEIPTS = 3


def hall_page(view: View) -> View:
    @require_safe
    @event_page
    @wraps(view)
    def wrapper(visit: Visit, **kwargs: Any) -> HttpResponse:
        if visit.event.is_online:
            return leave_for(visit, visit.event.get_absolute_url())
        return view(visit, **kwargs)

    return wrapper


@require_safe
@never_cache
def door(request: HttpRequest, code: str = "") -> HttpResponse:
    """The address in the QR code. It hands the code on, to be kept out of the address bar."""
    typed = (code or request.GET.get("code", ""))[:MAX_SEARCH_LENGTH].strip()
    if found := hall.find(request, typed) if typed else None:
        return redirect("hall_entrance", found.event.key, found.code)
    return render(request, "events/hall/door.html", {"typed": typed}, status=404 if typed else 200)


@hall_page
def entrance(visit: Visit, code: str) -> HttpResponse:
    """Under the event's address, where the browser sends what it already remembers."""
    found = hall.find(visit.request, code)
    if found is None or found.event != visit.event:
        return render(visit.request, "events/hall/door.html", {"typed": code}, status=404)
    onward = redirect("hall_seat", visit.event.key)
    return phones.remember(visit.request, onward, visit.event, code=found.code)


@hall_page
def names(visit: Visit) -> HttpResponse:
    wanted, playing = searched_for(visit.request), round_in_play(visit.event)
    seats = Seat.objects.filter(table__round=playing, is_absent=False)
    tables = dict(seats.values_list("entry", "table__number"))
    found = [e for e in visit.book.entries.values() if name_key(wanted) in name_key(e.name)]
    listed = sorted((e for e in found if e.name), key=lambda e: (not e.is_in, name_key(e.name)))
    page = Paginator(listed, _NAMES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "hall/names", page=page, wanted=wanted, lines=[(e, tables.get(e.pk)) for e in page]
    )


@action
def choose(request: HttpRequest, key: str) -> HttpResponse:
    event = get_object_or_404(Event, key=key)
    entry = entry_in(event, posted_number(request, "player"))
    onward = HttpResponseClientRedirect(reverse("hall_seat", args=[key]))
    return phones.remember(request, onward, event, player=lineup_of([entry.pk]))


@hall_page
def seat(visit: Visit) -> HttpResponse:
    event, book, phone = visit.event, visit.book, phones.phone_of(visit.request, visit.event)
    if (player := phones.player_on(visit, phone)) is None:
        return leave_for(visit, reverse("hall_names", args=[event.key]))
    latest = latest_round(event)
    own = player.seats.filter(table__round=latest, is_absent=False).first()
    sheet = None
    if latest and own:
        (sheet,) = rounds.sheets_of(book, latest, latest.tables.filter(pk=own.table_id))
    mine = SentResult.objects.filter(sender=player, phone=phone.mark).select_related("table__round")
    receipts = [receipt_for(event, sent, book.entries) for sent in mine.reverse()[:_RECEIPTS]]
    games = waiting_games(event, book.entries, sheet.table) if sheet else []
    sent_here = set(
        sent_results.waiting_in(event)
        .filter(sender=player, phone=phone.mark, table=own.table_id if own else 0)
        .values_list("number", flat=True)
    )
    unplayed = [game.number for game in sheet.games if game.result is None] if sheet else []
    # Play need not wait for the organiser, so the game after those that were sent is offered too.
    claimed = {game.number for game in games}
    following = next((number for number in unplayed if number not in claimed), None)
    return visit.render(
        "hall/seat",
        player=player,
        round=latest,
        sheet=sheet,
        outlook=_outlook(event, player, sheet),
        receipts=receipts,
        waiting=games,
        to_send=[(n, n in sent_here) for n in unplayed if n in claimed or n == following],
        has_code=phone.is_in_the_hall(event),
        had_code=bool(phone.code),
    )


def _outlook(event: Event, player: Entry, sheet: rounds.TableSheet | None) -> str:
    """What comes next, for someone who has no game to play just now."""
    latest = latest_round(event)
    if event.is_over or (sheet and not sheet.table.finished_at):
        return ""
    if player.status == EntryStatus.WAITING:
        return _("You are on the waiting list.")
    if not player.is_in:
        return _("You are withdrawn from this event. To play on, ask an organiser.")
    if latest is None:
        if event.needs_check_in and not player.checked_in and player.seed is None:
            return _("You are not checked in yet. Tell an organiser that you are here.")
        return _("Your table will show here when the round is released.")
    if latest.is_knockout:
        lines = sheet.seats if sheet else []
        if not any(line.goes_through for line in lines if line.seat.entry_id == player.pk):
            return _("You have played your last game here. Stay and watch.")
        return _("You are through. Your next table will show here.")
    if sheet is None and latest.is_being_played:
        return _("You have no seat in this round. Ask an organiser.")
    if latest.number < event.round_count:
        return _("Your table for the next round will show here.")
    if event.cut:
        return _("If you make the cut, your next table will show here.")
    return _("You have played your last game here. Stay and watch.")


@hall_page
def send_form(visit: Visit, table_id: int, number: int) -> HttpResponse:
    event, phone = visit.event, phones.phone_of(visit.request, visit.event)
    table, player = released_table(visit, table_id, number), phones.player_on(visit, phone)
    is_open = "X-Version" in visit.request.headers
    if table and player and (is_open or _may_send(event, phone, player, table_id)):
        return visit.render("hall/send", player=player, **form_for(visit, table, number))
    return leave_for(visit, reverse("hall_seat", args=[event.key]))


def _may_send(event: Event, phone: phones.Phone, player: Entry, table_id: int) -> bool:
    is_there = player.seats.filter(table=table_id, is_absent=False, table__finished_at=None)
    return not event.is_over and phone.is_in_the_hall(event) and is_there.exists()


@action
def send(request: HttpRequest, key: str, table_id: int, number: int) -> HttpResponse:
    event = get_object_or_404(Event, key=key)
    phone = phones.phone_of(request, event)
    if not phone.is_in_the_hall(event):
        raise ForbiddenError(_("To send a result, scan the QR code in the hall, or type its code."))
    # From the form, as another tab may have chosen another name since.
    sender = entry_in(event, posted_number(request, "sender"))
    throttle.spend(SENDS_OF_AN_ADDRESS, request)
    throttle.spend(SENDS_OF_A_PLAYER, sender.pk)
    order, lineup = posted_order(request.POST), request.POST.get("lineup", "")
    sent_results.send(event.pk, sender.pk, table_id, number, order, lineup=lineup, phone=phone.mark)
    return done_and_go(request, reverse("hall_seat", args=[key]), _("The result is sent."))
