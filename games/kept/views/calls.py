"""Calling the table and answering, from the table itself or from the room's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.errors import RefusedError
from games.kept import zones
from games.kept.calls import calling
from games.kept.views.access import for_its_people, user_of
from games.models import Member
from games.pages.replies import action, done, posted_number


@require_safe
@never_cache
@for_its_people
def calls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "kept/calls/on_its_page.html", {"member": member})


@action
@for_its_people
def call_now(request: HttpRequest, member: Member) -> HttpResponse:
    calling.call_now(member.room_id, user_of(member))
    return done(_("The table is called."))


@action
@for_its_people
def call_for(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        reading = parse_datetime(request.POST.get("at", "")[:30])
    except ValueError:
        reading = None
    if reading is None or reading.tzinfo:
        raise RefusedError(_("Choose a day and a time."))
    # Year 1 and year 9999 cannot be moved to another zone.
    if abs(reading.year - timezone.now().year) > 1:
        raise RefusedError(calling.too_far())
    at = zones.moment_of(reading, zones.zone_named(request.POST.get("zone", "")))
    replacing = posted_number(request, "replacing") if request.POST.get("replacing") else None
    calling.call_for(member.room_id, user_of(member), at, replacing=replacing)
    return done(_("The table is called."))


@action
@for_its_people
def answer(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    is_coming = bool(posted_number(request, "coming"))
    calling.answer(member.room_id, user_of(member), call_id, is_coming=is_coming)
    return done(_("You are coming.") if is_coming else _("You are not coming."))


@action
@for_its_people
def call_off(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    calling.call_off(member.room_id, user_of(member), call_id)
    return done(_("The game is called off."))
