"""The answer to a request that reached a time limit or a full disk, or lost a service."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.defaults import server_error as fault_page
from redis import RedisError

from accounts import disk
from games.pages.replies import refused_with

_RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler of last resort, which alone also hears of what middleware raises."""
    is_disk_full = disk.explains(sys.exception())
    if not (is_disk_full or isinstance(sys.exception(), OperationalError | RedisError)):
        return fault_page(request)
    language = getattr(request, "LANGUAGE_CODE", "")
    with translation.override(language or translation.get_language_from_request(request)):
        response = _answer(request, is_disk_full=is_disk_full)
    # A post may have been done in part. At a 503 a page would take it for unsent, and repeat it.
    if request.method == "POST":
        response.status_code = 409
    else:
        response["Retry-After"] = _RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _answer(request: HttpRequest, *, is_disk_full: bool) -> HttpResponse:
    if request.path.startswith("/api/"):
        trouble = "The site's disk is full." if is_disk_full else "The site is held up."
        return JsonResponse({"detail": f"{trouble} Try again in a moment."}, status=503)
    if is_disk_full:
        text = disk.nothing_can_be_saved()
    elif request.method == "POST":
        text = _("The site was held up. See whether that was done before you try it again.")
    else:
        text = _("The site is held up. Every move is safe, so try again in a moment.")
    if "HX-Request" in request.headers:
        return refused_with(text, 503)
    # Rendered without the request, whose user is in the database.
    context = {"text": text, "title": _("The disk is full") if is_disk_full else ""}
    return HttpResponse(render_to_string("errors/held_up.html", context), status=503)
