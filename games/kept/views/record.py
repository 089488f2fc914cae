"""The page of a room's record, with what its owner can do there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kept import owning, zones
from games.kept.record import merging, seasons
from games.kept.record.page import record_for
from games.kept.views.access import for_its_people, user_of
from games.models import Member
from games.pages.replies import action, done, done_and_go, posted_number
from games.rooms import regulars


@require_safe
@never_cache
@for_its_people
def record(request: HttpRequest, member: Member) -> HttpResponse:
    room = member.room
    context = {"room": room, "member": member, **record_for(member, request.GET)}
    if room.owner_id == member.user_id:
        context |= {
            "owns": True,
            "people": regulars.people_among(room.regulars.filter(is_banned=False)),
            "merged": merging.latest_merge(room),
        }
    return render(request, "kept/record/page.html", context)


@action
@for_its_people
def change_season(request: HttpRequest, member: Member) -> HttpResponse:
    who, page = (member.room_id, user_of(member)), reverse("kept_record", args=[member.room.code])
    if "undo" in request.POST:
        seasons.take_back(*who, posted_number(request, "undo"))
        return done_and_go(request, page, _("The earlier season goes on."))
    seasons.start(*who, posted_number(request, "after"))
    return done_and_go(request, page, _("A new season has begun."))


@action
@for_its_people
def merge(request: HttpRequest, member: Member) -> HttpResponse:
    who = (member.room_id, user_of(member))
    if "undo" in request.POST:
        merging.undo(*who, posted_number(request, "undo"))
        return done(_("They are two lines again."))
    merging.merge(*who, posted_number(request, "one"), posted_number(request, "other"))
    return done(_("They are one line now."))


@action
@for_its_people
def set_zone(request: HttpRequest, member: Member) -> HttpResponse:
    with owning.as_owner(member.room_id, user_of(member)) as table:
        table.room.time_zone = zones.zone_named(request.POST.get("zone", "")).key
        table.room.save(update_fields=["time_zone"])
    return done(_("Done."))
