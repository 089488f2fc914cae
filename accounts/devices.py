"""How a browser tells whose things it keeps, and learns that they have signed out."""

import secrets
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User

_COOKIE = "signed_out"
_NOTED = "getaway.signed_out"
_HANDED_OVER = "getaway.handover"


def key_of(user: User) -> str:
    """It proves nothing, so it uses no secret, and outlasts a new one."""
    return sha256(f"{user.pk} {int(user.date_joined.timestamp())}".encode()).hexdigest()[:24]


def note_sign_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        request.META[_NOTED] = key_of(user)
        note_handover(request)


def tell_of_sign_out(request: HttpRequest, response: HttpResponse) -> None:
    """`Clear-Site-Data` would also take other people's games, and offline play itself."""
    if key := request.META.get(_NOTED):
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_cookie(_COOKIE, key, max_age=age, secure=secure, samesite="Lax")


def note_handover(request: HttpRequest) -> None:
    request.META[_HANDED_OVER] = secrets.token_hex(4)


def tell_of_handover(request: HttpRequest, response: HttpResponse) -> None:
    """Every page that was drawn under another value leaves: see `device/handover.js`."""
    if mark := request.META.get(_HANDED_OVER):
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_cookie("handover", mark, max_age=age, secure=secure, samesite="Lax")
