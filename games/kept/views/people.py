"""The page of a kept room's people, with what its owner and co-hosts can do."""

from urllib.parse import urlsplit

from django import forms
from django.core.validators import MaxLengthValidator, URLValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.encoding import punycode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.names import tidy
from accounts.word_filter import validate_decent
from games.errors import RefusedError
from games.kept import lifetimes, owning
from games.kept.views.access import for_its_people, user_of
from games.models import Member
from games.models.room import LONGEST_LINK
from games.pages.links import shareable_url
from games.pages.replies import action, done, done_and_go, valid
from games.rooms import regulars
from games.rooms.seats import names

NEW_LINKS = throttle.Limit("room-links", times=10, seconds=3600)
_NO_LINK = gettext_lazy("Paste the call’s whole link, which starts with https://")


class VoiceForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Link to the voice call"),
        required=False,
        max_length=2000,
        validators=[validate_decent],
    )

    def clean_url(self) -> str:
        """Call apps share a sentence with the link in it, and people leave off its start."""
        words = tidy(self.cleaned_data["url"]).split()
        links = [word for word in words if "://" in word] or words
        if not links:
            return ""
        scheme, _separator, rest = links[0].rpartition("://")
        # What comes before an @ would pass for the site's name.
        if len(links) > 1 or scheme.lower() not in ("", "https") or "@" in rest.split("/")[0]:
            raise forms.ValidationError(_NO_LINK)
        url = f"https://{rest}"
        URLValidator(["https"], message=_NO_LINK)(url)
        MaxLengthValidator(LONGEST_LINK)(url)
        try:
            punycode(urlsplit(url).hostname or "")
        except UnicodeError as error:
            raise forms.ValidationError(_NO_LINK) from error
        return url


@require_safe
@never_cache
@for_its_people
def people(request: HttpRequest, member: Member) -> HttpResponse:
    room = member.room
    removed = room.regulars.filter(is_banned=True)
    context = {
        "room": room,
        "member": member,
        "owns": room.owner_id == member.user_id,
        "people": regulars.people_of(room),
        "askers": names.waiting_in(room) if member.is_cohost else (),
        "removed": regulars.people_among(removed) if member.is_cohost else (),
        "invitation": shareable_url(request, room.get_absolute_url()),
        "closes_at": lifetimes.closes_at(room),
    }
    return render(request, "kept/people.html", context)


@action
@for_its_people
def change_person(request: HttpRequest, member: Member, regular_id: int) -> HttpResponse:
    who = (member.room_id, user_of(member), regular_id)
    match request.POST.get("do"):
        case "cohost" | "ordinary" as role:
            owning.set_cohost(*who, is_cohost=role == "cohost")
        case "owner":
            owning.hand_over(*who)
        case "ban":
            owning.ban(*who)
        case "lift":
            owning.lift_ban(*who)
        case _:
            raise RefusedError(
                _("That message has a missing or wrong “%(field)s”.") % {"field": "do"}
            )
    return done(_("Done."))


@action
@for_its_people
def change_link(request: HttpRequest, member: Member) -> HttpResponse:
    throttle.spend(NEW_LINKS, member.user_id or 0)
    code = owning.change_link(member.room_id, user_of(member), member.room.code)
    text = _("The room has a new link. Its people can still use the old one, and nobody else can.")
    return done_and_go(request, reverse("kept_people", args=[code]), text)


@action
@for_its_people
def pin_voice_call(request: HttpRequest, member: Member) -> HttpResponse:
    url = valid(VoiceForm(request.POST)).cleaned_data["url"]
    owning.pin_voice_call(member.room_id, user_of(member), url)
    return done(_("The voice call is pinned.") if url else _("The voice call is taken down."))


@action
@for_its_people
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    owning.leave_for_good(member.room_id, user_of(member))
    return done_and_go(request, reverse("home"), _("You are no longer one of that room’s people."))


@action
@for_its_people
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    owning.delete(member.room_id, user_of(member))
    return done_and_go(request, reverse("home"), _("The room is deleted."))
