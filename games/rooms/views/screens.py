"""The page that a TV shows, the way to it, and the host's control."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.models import User
from games.display.fragments import for_template
from games.live.screens import whole_screen
from games.live.table import read_table
from games.models import DisplayLink
from games.models.room import CODE_LENGTH
from games.models.screen import DISPLAY_CODE_LENGTH, MOST_SCREENS
from games.pages.links import qr_in_page, shareable_url
from games.rooms.screens import attendance, links
from games.rooms.views.controls import room_control

_LONGEST_TYPED = 100
_SECONDS_BETWEEN_TRIES = 10


@require_safe
@never_cache
def screen(request: HttpRequest, typed: str = "") -> HttpResponse:
    typed = (typed or request.GET.get("code", "")).strip()[:_LONGEST_TYPED]
    if not typed:
        return _page(request, "door")
    if fault := _fault_in(links.normalise(typed)):
        return _page(request, "door", status=404, typed=typed, fault=fault)
    if (link := links.find(request, typed)) is None:
        # From a screen that was on. Its dead code would only have to be deleted, key by key.
        if "stopped" in request.GET:
            why = _("This screen’s link was replaced or turned off.")
            return _page(request, "door", status=404, why_stopped=why)
        fault = _("That code does not work. The host may have replaced it or turned it off.")
        return _page(request, "door", status=404, typed=typed, fault=fault)
    if request.path != link.get_absolute_url():
        return redirect(link)
    # The middleware names the active language in the response, so it is left active.
    translation.activate(link.language)
    if link.room.closed_at:
        return _page(request, "door", status=410, why_stopped=_("This room is closed."))
    if attendance.is_full(link):
        response = _page(request, "full", status=409, most=MOST_SCREENS)
        response["Refresh"] = _SECONDS_BETWEEN_TRIES
        return response
    return _table_page(request, link)


def _fault_in(code: str) -> str:
    if len(code) == DISPLAY_CODE_LENGTH:
        return ""
    if len(code) == CODE_LENGTH:
        return _("That looks like a room code. The code for a TV is another one, of 8 letters.")
    return _("The code for a TV has 8 letters.")


def _table_page(request: HttpRequest, link: DisplayLink) -> HttpResponse:
    table = read_table(link.room_id)
    update = whole_screen(table, link)
    fragments, update["html"] = update["html"], {}
    invitation = shareable_url(request, table.room.get_absolute_url())
    return _page(
        request,
        "screen",
        room=table.room,
        part=for_template(fragments),
        update=update,
        ticket=attendance.ticket_for(link),
        qr=qr_in_page(invitation),
        site=_as_typed(shareable_url(request, "/")),
    )


def _page(request: HttpRequest, name: str, status: int = 200, **context: object) -> HttpResponse:
    """Nothing on it depends on who is signed in, or uses up a message that was left for them."""
    nobodys = {"me": User(theme="dark"), "messages": ()}
    return render(request, f"tv/{name}.html", context | nobodys, status=status)


def _as_typed(url: str) -> str:
    return url.partition("://")[2].removesuffix("/")


@require_safe
@never_cache
@room_control
def control(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    return _control(request, room_id, user_id)


@require_POST
@room_control
def make(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    replacing = request.POST.get("replacing", "")
    links.make(room_id, user_id, request.LANGUAGE_CODE, replacing=replacing)
    response = _control(request, room_id, user_id)
    text = _("The old link no longer works, and its screens have stopped.")
    return trigger_client_event(response, "done", {"text": text}) if replacing else response


@require_POST
@room_control
def turn_off(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    links.turn_off(room_id, user_id)
    text = _("The old link no longer works, and its screens have stopped.")
    return trigger_client_event(_control(request, room_id, user_id), "done", {"text": text})


@require_POST
@room_control
def set_language(request: HttpRequest, room_id: int, user_id: int) -> None:
    links.set_language(room_id, user_id, request.POST.get("language", ""))


def _control(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    table, link = read_table(room_id), links.of_room(room_id)
    member = table.member(user_id)
    context: dict[str, object] = {
        "room": table.room,
        "is_host": member.is_in_charge,
        "link": link,
        "open": link.screens.still_open().count() if link else 0,
        "most": MOST_SCREENS,
        "was_posted": request.method == "POST",
    }
    if link and link.maker == member and member.is_in_charge:
        half = DISPLAY_CODE_LENGTH // 2
        context |= {
            "url": shareable_url(request, link.get_absolute_url()),
            "door": _as_typed(shareable_url(request, reverse("tv_door"))),
            "halves": (link.code[:half], link.code[half:]),
        }
    return render(request, "tv/control.html", context)
