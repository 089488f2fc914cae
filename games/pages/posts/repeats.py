"""Carries out a post once, and gives each copy of it the same answer."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import PurePosixPath

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from accounts import throttle
from games.errors import RefusedError
from games.pages.posts.answers import Answer, Receipt
from games.pages.replies import refused

# After this, the process that began a post is taken to have died.
LONGEST_POST = timedelta(seconds=30)
KEPT_POSTS = throttle.Limit("kept-posts", times=3000, seconds=3600)
_POLL_SECONDS = 0.05
_PAGE_COOKIE, _PAGE_SECONDS = "answer", 600


class RepeatMiddleware:
    """Stands outside the session and CSRF checks, as signing in changes the cookies of both."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Without that cookie the post is refused, and one browser cannot be told from another.
        may_post = request.method == "POST" and request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if may_post and (receipt := Receipt.of(request)):
            return self._post_once(request, receipt)
        if request.method == "GET" and "HX-Request" not in request.headers:
            return _page_left_for(request) or _off_a_buttons_address(
                request, self.get_response(request)
            )
        return self.get_response(request)

    def _post_once(self, request: HttpRequest, receipt: Receipt) -> HttpResponse:
        if not (receipt.is_begun() or _may_keep_another(request)):
            return self.get_response(request)
        post, is_first = receipt.begin()
        if is_first:
            return _stored(request, receipt, self.get_response(request))
        while (answer := receipt.answer()) is None:
            if timezone.now() > post.begun_at + LONGEST_POST:
                return _stored(request, receipt, _cut_short(request))
            time.sleep(_POLL_SECONDS)
        if not answer.is_for(request):
            return self._post_once(request, receipt.for_browser(request))
        return _given(request, receipt, answer)


def _may_keep_another(request: HttpRequest) -> bool:
    """Past the limit a post is still carried out, but nobody can fill the database with them."""
    with suppress(throttle.ThrottledError, ImmediateHttpResponse):
        throttle.spend(KEPT_POSTS, request)
        return bool(is_valid_path(request.path_info))
    return False


def _stored(request: HttpRequest, receipt: Receipt, response: HttpResponse) -> HttpResponse:
    answer = Answer.of(request, response)
    # It has been done, so they must be told, even if a copy cannot be.
    with suppress(DatabaseError):
        receipt.store(answer)
        return _given(request, receipt, answer)
    return response


def _given(request: HttpRequest, receipt: Receipt, answer: Answer) -> HttpResponse:
    """A page is left to be fetched, as Back or a reload would send a post again."""
    if "HX-Request" in request.headers or "Location" in answer.headers:
        return answer.with_cookies(answer.page())
    response = HttpResponseRedirect(escape_leading_slashes(answer.address), status=303)
    response.set_cookie(
        _PAGE_COOKIE,
        receipt.secret,
        max_age=_PAGE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return answer.with_cookies(response)


def _page_left_for(request: HttpRequest) -> HttpResponse | None:
    """It is shown once."""
    secret = request.COOKIES.get(_PAGE_COOKIE)
    answer = Receipt(secret).answer() if secret else None
    if not (answer and answer.address == request.get_full_path() and answer.is_for(request)):
        return None
    response = answer.page()
    response.delete_cookie(_PAGE_COOKIE, samesite="Lax")
    add_never_cache_headers(response)
    return response


def _off_a_buttons_address(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A browser that reloads an address which takes only posts goes to the page above it."""
    if response.status_code != 405 or "text/html" not in request.headers.get("Accept", ""):
        return response
    above = (f"{parent}/" for parent in PurePosixPath(request.path).parents)
    return HttpResponseRedirect(escape_uri_path(next(filter(is_valid_path, above), "/")))


def _cut_short(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        text = _("That was cut short. See whether it was done before you try it again.")
        if "HX-Request" in request.headers:
            return refused(RefusedError(text))
        return HttpResponse(render_to_string("errors/refused.html", {"refusal": text}), status=409)
