"""A club's buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts import throttle
from games import door
from games.door import NEW_ROOMS
from games.errors import ForbiddenError, RefusedError
from games.pages.replies import action, done, done_and_go, valid
from tournaments.clubs import membership, rooms
from tournaments.models import Club, Role
from tournaments.models.club import BELONGING
from tournaments.views.access import organiser_of, signed_in
from tournaments.views.forms import AnnouncementForm

ANNOUNCEMENTS = throttle.Limit("announcements", times=20, seconds=3600)


@action
def join(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    role = membership.join(club.pk, signed_in(request), request.POST.get("invitation", ""))
    return done(_("You are a member.") if role in BELONGING else _("You have asked to join."))


@action
def leave(request: HttpRequest, key: str) -> HttpResponse:
    membership.leave(get_object_or_404(Club, key=key).pk, signed_in(request))
    return done(_("You are not in the club now."))


@action
def change_role(request: HttpRequest, key: str, membership_id: int) -> HttpResponse:
    club, role = get_object_or_404(Club, key=key), request.POST.get("role")
    organiser = organiser_of(club, request)
    if role not in (*Role.values, "none"):
        raise RefusedError(_("There is no such role."))
    membership.change_role(
        club.pk,
        organiser,
        membership_id,
        None if role == "none" else Role(role),
        was=request.GET.get("was", ""),
    )
    return done(_("The list of members is changed."))


@action
def renew_invitation(request: HttpRequest, key: str) -> HttpResponse:
    organiser_of(club := get_object_or_404(Club, key=key), request)
    membership.renew_invitation(club)
    return done(_("There is a new link, and the old one no longer works."))


@action
def announce(request: HttpRequest, key: str) -> HttpResponse:
    author = organiser_of(club := get_object_or_404(Club, key=key), request)
    text = valid(AnnouncementForm(request.POST)).cleaned_data["text"]
    door.check_may_speak(author)
    throttle.spend(ANNOUNCEMENTS, author.pk)
    club.announcements.create(author=author, text=text)
    return done(_("The announcement is posted."))


@action
def delete_announcement(request: HttpRequest, key: str, announcement_id: int) -> HttpResponse:
    organiser_of(club := get_object_or_404(Club, key=key), request)
    club.announcements.filter(pk=announcement_id).delete()
    return done(_("The announcement is deleted."))


@action
def open_room(request: HttpRequest, key: str) -> HttpResponse:
    club, host = get_object_or_404(Club, key=key), signed_in(request)
    if club.role_of(host) not in BELONGING:
        raise ForbiddenError(_("Only the club’s members can do that."))
    throttle.spend(NEW_ROOMS, request)
    return HttpResponseClientRedirect(rooms.open_room(club, host).get_absolute_url())


@action
def disband(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, key=key)
    membership.disband(club.pk, organiser_of(club, request))
    return done_and_go(request, reverse("clubs"), _("The club is deleted."))
