"""“Who is playing?”, and a guest's signing out."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import browser_guests, switching
from accounts.models import User
from accounts.players import current_player


@never_cache
def who_is_playing(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, allowed_hosts=None) or back[0] != "/":
        back = "/"
    if request.method == "POST":
        try:
            switching.choose(request, request.POST.get("who", ""))
            return redirect(back)
        except switching.CannotSwitchError as refusal:
            messages.error(request, str(refusal))
    player = current_player(request)
    others = switching.choices_for(request).others
    context = {"who": switching.Choices(player, others), "most": browser_guests.MOST_GUESTS}
    return render(request, "accounts/who.html", context | {"back": back})


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    guest = current_player(request)
    if guest is None or not guest.is_guest:
        return redirect("account_logout" if guest else "who_is_playing")
    if request.method == "POST":
        switching.sign_out(request, guest)
        messages.success(request, _("You have signed out."))
        return redirect("who_is_playing" if browser_guests.guests_of(request) else "home")
    replies: list[Any] = switching.weighing_sign_out.send(User, user=guest)
    costs = [line for _receiver, lines in replies for line in lines]
    return render(request, "accounts/guest_sign_out.html", {"costs": costs})
