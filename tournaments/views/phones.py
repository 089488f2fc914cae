"""What a browser in the hall remembers of one event. It is a cookie, so nobody needs an account."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.pages.links import qr_in_page, shareable_url
from tournaments.events import hall
from tournaments.events.lineups import lineup_of
from tournaments.models import Entry, Event, Hall
from tournaments.views.access import Visit

_COOKIE = "hall"
_KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Phone:
    # The hall's code, as it was when this browser gave it.
    code: str = ""
    # Whose name was chosen, as a lineup of one, so that a substitute is not taken for them.
    player: str = ""
    mark: str = field(default_factory=lambda: secrets.token_hex(16))

    def is_in_the_hall(self, event: Event) -> bool:
        return bool(self.code) and Hall.objects.filter(event=event, code=self.code).exists()


def phone_of(request: HttpRequest, event: Event) -> Phone:
    try:
        return Phone(**signing.loads(request.COOKIES.get(_COOKIE, ""), salt=_salt(event)))
    except signing.BadSignature:
        return Phone()


def remember(
    request: HttpRequest, response: HttpResponse, event: Event, **changes: str
) -> HttpResponse:
    """The cookie goes only to this event's pages."""
    response.set_cookie(
        _COOKIE,
        signing.dumps(vars(replace(phone_of(request, event), **changes)), salt=_salt(event)),
        _KEPT_FOR,
        path=event.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def player_on(visit: Visit, phone: Phone) -> Entry | None:
    """Until a name is chosen, it is that of whoever is signed in."""
    if not phone.player:
        return visit.own_entry
    entry = visit.event.entries.filter(pk=phone.player.partition(".")[0]).first()
    return entry if entry and lineup_of([entry.pk]) == phone.player else None


class Sign(NamedTuple):
    """A QR code, with its address as someone would type it."""

    image: str
    address: str
    # The hall's, if it is in the address.
    code: str


def sign_for(visit: Visit) -> Sign:
    """The hall's code is shown only to organisers, and to a browser that has given it."""
    event, code = visit.event, ""
    if event.is_online or event.is_over:
        url = shareable_url(visit.request, event.get_absolute_url())
        return Sign(reverse("event_qr", args=[event.key]), _as_typed(url), "")
    if visit.organises or phone_of(visit.request, event).is_in_the_hall(event):
        own = hall.hall_of(event)
        path, code = own.get_absolute_url(), own.code
    else:
        path = reverse("hall_seat", args=[event.key])
    url = shareable_url(visit.request, path)
    return Sign(qr_in_page(url), _as_typed(url), code)


def _as_typed(url: str) -> str:
    return url.partition("://")[2].rstrip("/")


def _salt(event: Event) -> str:
    return f"hall {event.key}"
