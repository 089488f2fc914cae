"""One tap that changes the language, or how a newcomer plays, on whichever page it is made.

The form has no address of its own. It posts to its page, which is how a browser with no script
keeps the query and the fragment, and how an error page, which has no token, can offer it.
"""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts import wishes
from accounts.language_addresses import language_in, path_in
from accounts.models import User
from accounts.players import current_player
from accounts.preferences import preferences_saved

_CHOICE = re.compile(rb"choose_(language|ear)=([\w-]*)")
_LONGEST = 40


def answer(request: HttpRequest) -> HttpResponse | None:
    """None for any other request, whose body is left unread unless it is as small as a choice."""
    if not (_may_be_a_choice(request) and (choice := _CHOICE.fullmatch(request.body))):
        return None
    what, value = (part.decode() for part in choice.groups())
    if not _is_from_this_site(request):
        return render(request, "errors/csrf.html", status=403)
    if what == "language" and wishes.is_language(value):
        _choose_language(request, value)
    elif what == "ear" and value in (*wishes.BY_EAR, wishes.NOT_BY_EAR):
        _choose_ear(request, value)
    else:
        refusal = _("That message has a missing or wrong “%(field)s”.") % {"field": what}
        return render(request, "errors/refused.html", {"refusal": refusal}, status=400)
    address, moved = escape_leading_slashes(request.get_full_path()), {}
    if what == "language" and (former := language_in(request)):
        address = moved["Content-Location"] = path_in(value, address.removeprefix(f"/{former}"))
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers=moved)
    return HttpResponseRedirect(address, status=303)


def _may_be_a_choice(request: HttpRequest) -> bool:
    length = request.headers.get("Content-Length", "")
    is_small = len(length) <= 2 and length.isdecimal() and int(length) <= _LONGEST
    is_a_form = request.content_type == "application/x-www-form-urlencoded"
    return request.method == "POST" and is_a_form and is_small


def _is_from_this_site(request: HttpRequest) -> bool:
    """Every browser that the site supports names the origin of a post."""
    origin = request.headers.get("Origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    return "://" in origin and url_has_allowed_host_and_scheme(origin, {request.get_host()})


def _choose_language(request: HttpRequest, code: str) -> None:
    if player := current_player(request):
        wishes.keep_language(request, code)
        _save(player, {"language": code})
    else:
        wishes.wish_for_language(request, code)


def _choose_ear(request: HttpRequest, way: str) -> None:
    if player := current_player(request):
        _save(player, wishes.BY_EAR.get(way, {}))
    else:
        wishes.wish_for_ear(request, way)


def _save(player: User, chosen: dict[str, object]) -> None:
    User.objects.filter(pk=player.pk).update(**chosen)
    preferences_saved.send(User, user=player)
