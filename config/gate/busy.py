"""The answers to a request that was not let in. They need no thread and no database."""

import base64
import hashlib
from functools import cache
from urllib.parse import parse_qsl, quote, urlsplit

from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django_htmx.http import reswap, trigger_client_event

from accounts.languages import language_asked_for
from config.gate import sorting
from games.live.play import too_busy_for_a_game
from games.sockets.lanes import RETRY_SECONDS

_MOST_CARRIED_BYTES, _MOST_CARRIED_FIELDS = 32_000, 300
_FIELDS = "<!--fields-->"


def answer(request: HttpRequest, body: bytes) -> HttpResponse:
    with translation.override(language_asked_for(request)):
        if request.path.startswith("/api/"):
            response = _for_a_program()
        elif "text/html" in request.headers.get("Accept", "") and not request.headers.get(
            "HX-Request"
        ):
            response = _for_a_reader(request, body)
        else:
            response = _for_a_script(request)
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["X-Content-Type-Options"] = "nosniff"
    return response


def come_in() -> HttpResponse:
    """To a busy page that has asked whether it may load again."""
    response = HttpResponse(status=204)
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(sorting.WAITED_COOKIE, "1", 5, secure=secure, httponly=True, samesite="Lax")
    return response


def _for_a_program() -> HttpResponse:
    detail = f"The site is busy. Try again in {RETRY_SECONDS} seconds."
    open_to_all = {
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Expose-Headers": "Retry-After",
    }
    return JsonResponse({"detail": detail}, headers=open_to_all)


def _for_a_script(request: HttpRequest) -> HttpResponse:
    """The body is for a script that gives up, as is the event, which htmx raises only then."""
    response = HttpResponse(text := _try_later(), content_type="text/plain; charset=utf-8")
    response["X-Meanwhile"] = quote(_("The site is busy. Trying again…"))
    if "HX-Request" in request.headers:
        trigger_client_event(reswap(response, "none"), "refused", {"text": text})
    return response


def _try_later() -> str:
    return _("The site is too busy just now. Try again in a moment.")


def _for_a_reader(request: HttpRequest, body: bytes) -> HttpResponse:
    fields = _fields_to_carry(request, body) if request.method == "POST" else []
    what = "page" if request.method != "POST" else "form" if fields else "lost form"
    page = _page(translation.get_language(), what, sorting.is_for_a_new_game(request))
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)
    response = HttpResponse(page.replace(_FIELDS, inputs))
    response["Content-Security-Policy"] = _policy()
    if what == "lost form":  # The service worker leaves the form on show, and says this.
        response["X-Unsent"] = quote(_try_later())
    return response


def _fields_to_carry(request: HttpRequest, body: bytes) -> list[tuple[str, str]]:
    """Never a file, a password, or a form of another site's, which would then seem to be ours."""
    is_plain = request.content_type == "application/x-www-form-urlencoded"
    try:
        is_ours = urlsplit(request.headers.get("Origin", "")).netloc == request.headers.get("Host")
        if not (is_ours and is_plain and len(body) <= _MOST_CARRIED_BYTES):
            return []
        fields = parse_qsl(body.decode(), True, max_num_fields=_MOST_CARRIED_FIELDS)
    except ValueError:
        return []
    return [] if any("password" in name for name, _value in fields) else fields


@cache
def _page(language: str, what: str, is_for_a_game: bool) -> str:
    context = {
        "what": what,
        "no_game": too_busy_for_a_game() if is_for_a_game else "",
        "seconds": RETRY_SECONDS,
        "fields": _FIELDS,
        "script": _inline("js/busy.js"),
        "sheet": _inline("css/busy.css"),
    }
    return render_to_string("errors/busy.html", context)


@cache
def _inline(name: str) -> str:
    """Each file that the page named would be one more request."""
    return (settings.ASSETS_DIR / "static" / name).read_text(encoding="utf-8")


@cache
def _policy() -> str:
    def source(name: str) -> list[str]:
        digest = hashlib.sha256(_inline(name).encode()).digest()
        return [f"'sha256-{base64.b64encode(digest).decode()}'"]

    own = {"script-src": source("js/busy.js"), "style-src": source("css/busy.css")}
    return str(build_policy(replace=own))
