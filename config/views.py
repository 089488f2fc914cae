"""Pages that belong to the site as a whole: errors, and what makes it installable."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from config.version import site_version


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "errors/csrf.html", status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"unknown_host": isinstance(exception, DisallowedHost)}
    return HttpResponse(render_to_string("400.html", context), status=400)


@never_cache
def version(request: HttpRequest) -> HttpResponse:
    return HttpResponse(site_version(), content_type="text/plain")


def offline(request: HttpRequest) -> HttpResponse:
    # Rendered without the request: the browser keeps it, so it must name nobody.
    return HttpResponse(render_to_string("errors/offline.html"))


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    script = render_to_string("service-worker.js", {"site_version": site_version()})
    return HttpResponse(script, content_type="text/javascript")


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": _("Getaway"),
        "description": _("Play the card game Getaway with friends and bots."),
        "lang": settings.LANGUAGE_CODE,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1b1230",
        "theme_color": "#1b1230",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
