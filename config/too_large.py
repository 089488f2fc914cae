"""The answer to a request that was too large. The server, or nginx, asks for it in its place."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.pages.replies import refused_with

PATH = "/too-large/"


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    reason = _("Nothing was saved, as the site takes at most %(size)d MB at once.") % {
        "size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    }
    if "HX-Request" in request.headers:
        return refused_with(reason, 413)
    return render(request, "413.html", {"reason": reason}, status=413)
