"""The guests who share a browser.

The list is a session of its own, under its own cookie, so that it outlasts an account's signing in
and out. To be on it is to be that guest, so it never holds an account.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.sessions import cookies
from accounts.sessions.store import SessionStore

MOST_GUESTS = 8
# Those who have signed out are kept only so that no ban is shed by it.
_HERE, _GONE = "guests", "signed_out"
_MOST_GONE = 20
_TO_BE_SET = "getaway.guests"


def _cookie_name(secret: str | None = None) -> str:
    return cookies.second_name(secret).replace(settings.SESSION_COOKIE_NAME, "guests")


def _list_in(jar: Mapping[str, str]) -> SessionStore:
    names = map(_cookie_name, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS])
    key = next((jar[name] for name in names if name in jar), "")
    return SessionStore(key if key.isalnum() else None)


def _list_of(request: HttpRequest) -> SessionStore:
    changed: SessionStore | None = request.META.get(_TO_BE_SET)
    return _list_in(request.COOKIES) if changed is None else changed


def knows(jar: Mapping[str, str], user: User | None) -> bool:
    return user is not None and user.is_guest and user.pk in _list_in(jar).get(_HERE, ())


def guests_of(request: HttpRequest) -> list[User]:
    """It may leave out the present one, who is added on stepping aside."""
    stored = _list_of(request)
    if not (ids := stored.get(_HERE)):
        return []
    if stored.needs_renewing(timedelta(seconds=settings.SESSION_COOKIE_AGE)):
        _save(request, stored)
    return list(User.objects.filter(pk__in=ids, is_guest=True, is_active=True).order_by("pk"))


def everyone_who_has_used(request: HttpRequest) -> list[int]:
    stored = _list_of(request)
    return [*stored.get(_HERE, ()), *stored.get(_GONE, ())]


def remember(request: HttpRequest, guest: User) -> None:
    ids = sorted({guest.pk, *(each.pk for each in guests_of(request))})
    stored = _list_of(request)
    stored[_HERE] = ids
    _save(request, stored)


def forget(request: HttpRequest, guest: User) -> None:
    stored = _list_of(request)
    stored[_HERE] = [pk for pk in stored.get(_HERE, ()) if pk != guest.pk]
    stored[_GONE] = [*stored.get(_GONE, ()), guest.pk][-_MOST_GONE:]
    _save(request, stored)


def _save(request: HttpRequest, stored: SessionStore) -> None:
    stored.save()
    request.META[_TO_BE_SET] = stored


def write_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if (stored := request.META.get(_TO_BE_SET)) is not None:
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        name, key = _cookie_name(), stored.session_key
        response.set_cookie(name, key, age, secure=secure, httponly=True, samesite="Lax")
