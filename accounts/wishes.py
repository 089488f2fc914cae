"""What a visitor has chosen. It is in cookies, so that choosing makes nobody a guest.

The language stays with the browser. The wishes are handed on once, to whoever the visitor becomes.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.preferences import BotPace, Speaker

_UNHURRIED = {"bot_pace": BotPace.SLOW, "playable_first": True}
BY_EAR: dict[str, dict[str, object]] = {
    "speech": {"speaker": Speaker.BUILT_IN, **_UNHURRIED},
    "reader": _UNHURRIED,
}
# They have said no, so no invitation turns it on again.
NOT_BY_EAR = "off"
_LANGUAGE, _EAR = "wished_language", "wished_ear"
_CHANGED = "getaway.changed_cookies"


def is_language(code: str) -> bool:
    return code in dict(settings.LANGUAGES)


def language_of_browser(request: HttpRequest) -> str:
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if is_language(code) else ""


def keep_language(request: HttpRequest, code: str) -> None:
    """With no code, the browser's own list of languages decides again."""
    _set(request, settings.LANGUAGE_COOKIE_NAME, code)


def wish_for_language(request: HttpRequest, code: str) -> None:
    keep_language(request, code)
    _set(request, _LANGUAGE, code)


def ear_of(request: HttpRequest) -> str:
    way = request.COOKIES.get(_EAR, "")
    return way if way in (*BY_EAR, NOT_BY_EAR) else ""


def wish_for_ear(request: HttpRequest, way: str) -> None:
    _set(request, _EAR, way)


def settings_of(request: HttpRequest) -> dict[str, object]:
    """Those of a visitor, and so of the guest or new account that they become."""
    return {"language": language_of_browser(request), **BY_EAR.get(ear_of(request), {})}


def visitor(request: HttpRequest) -> User:
    return User(**settings_of(request))


def spend(request: HttpRequest) -> None:
    """Whoever has the phone next does not inherit them."""
    for name in (_LANGUAGE, _EAR):
        _set(request, name, "")


def hand_to_account(request: HttpRequest, user: User, guest: User | None) -> None:
    """On signing in. An account keeps its settings, and takes a language only if it has none."""
    wished = guest.language if guest else request.COOKIES.get(_LANGUAGE, "")
    if is_language(wished) and not user.language:
        user.language = wished
        user.save(update_fields=["language"])
    spend(request)


def write_cookies(request: HttpRequest, response: HttpResponse) -> None:
    for name in request.META.get(_CHANGED, ()):
        if value := request.COOKIES.get(name):
            age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
            response.set_cookie(name, value, age, secure=secure, httponly=True, samesite="Lax")
        else:
            response.delete_cookie(name, samesite="Lax")


def _set(request: HttpRequest, name: str, value: str) -> None:
    if value or name in request.COOKIES:
        request.COOKIES[name] = value
        request.META.setdefault(_CHANGED, set()).add(name)
