from django.conf import settings
from django.contrib.auth import middleware as auth
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.functional import SimpleLazyObject

from accounts import browser_guests, devices
from accounts.players import account_of
from accounts.sessions import cookies, lifetimes
from accounts.sessions.store import SessionStore


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(cookies.session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if hasattr(request, "user"):
            lifetimes.renew(request, is_visit=_is_visit(request, response))
        # Or Back would show one person's pages to whoever has the phone next.
        if not request.session.is_empty():
            add_never_cache_headers(response)
        super().process_response(request, response)
        _keep_to_own_cookie(request, response)
        devices.tell_of_sign_out(request, response)
        devices.tell_of_handover(request, response)
        browser_guests.write_cookie(request, response)
        return response


class AuthenticationMiddleware(auth.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: account_of(request))  # type: ignore[assignment]


def _is_visit(request: HttpRequest, response: HttpResponse) -> bool:
    """A poll must not write the session: it could undo a sign-in that ran beside it."""
    is_page = response.get("Content-Type", "").startswith("text/html")
    return is_page and response.status_code == 200 and "HX-Request" not in request.headers


def _keep_to_own_cookie(request: HttpRequest, response: HttpResponse) -> None:
    usual, session = settings.SESSION_COOKIE_NAME, request.session
    assert isinstance(session, SessionStore)
    name = cookies.name_among(request.COOKIES)
    if name == usual and (usual not in request.COOKIES or session.ends_at):
        return
    written = response.cookies.pop(usual, None)
    if written is not None and written.value:
        written.set(cookies.second_name(), written.value, written.coded_value)
        response.cookies[written.key] = written
    elif name != usual and session.is_empty():
        response.delete_cookie(name, samesite="Lax")
